package dev.furrow.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.furrow.bench.jmh.Library;
import dev.furrow.bench.model.Forest;
import dev.furrow.bench.model.Task;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Pins that each task is the work it claims to be, however long a benchmark runs it. */
class TaskTest {
  private static final int SIZE = 5_000;

  @Test
  void mirrorChangesOnEveryRunAlsoOnceEveryEntityHasMoved() {
    try (Task watching = Library.FURROW.mirror(2_000);
        Task scanning = Library.FURROW_FULL_SCAN.mirror(2_000)) {
      for (int i = 0; i < 2_500; i++) {
        Object before = watching.result();
        watching.run();
        scanning.run();
        assertThat(watching.result()).isNotEqualTo(before).isEqualTo(scanning.result());
      }
    }
  }

  @Test
  void forestIsEightLevelsDeepAndNumberedDepthFirst() {
    Forest forest = Forest.depthFirst(SIZE);
    assertThat(widths(forest)).containsOnlyKeys(1, 2, 3, 4, 5, 6, 7, 8);
    for (int node = 0; node < SIZE - 1; node++) {
      assertThat(forest.childCount(node)).isBetween(0, 4);
      assertThat(forest.parent(node + 1) == node).isEqualTo(level(forest, node) < Forest.LEVELS);
    }
  }

  @Test
  void shuffledForestHasTheSameShapeAndHalfItsChildrenBeforeTheirParents() {
    Forest forest = Forest.shuffled(SIZE);
    assertThat(widths(forest)).isEqualTo(widths(Forest.depthFirst(SIZE)));
    assertThat(IntStream.range(0, SIZE).filter(node -> node < forest.parent(node)).count())
        .isBetween(SIZE * 2L / 5, SIZE * 3L / 5);
  }

  @Test
  void oneRunReachesTheLeaves() {
    for (Forest forest : List.of(Forest.depthFirst(SIZE), Forest.shuffled(SIZE))) {
      try (Task task = Library.FURROW.hierarchy(forest)) {
        Object unplaced = task.result();
        task.run();
        Object placed = task.result();
        task.run();
        assertThat(task.result()).isEqualTo(placed).isNotEqualTo(unplaced);
      }
    }
  }

  @Test
  void sideThatLacksATaskNamesThoseThatHaveIt() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Library.ARTEMIS.events(SIZE))
        .withMessageContaining("FURROW or ARRAY_DEQUE");
  }

  private static Map<Integer, Long> widths(Forest forest) {
    return IntStream.range(0, forest.size())
        .boxed()
        .collect(Collectors.groupingBy(node -> level(forest, node), Collectors.counting()));
  }

  private static int level(Forest forest, int node) {
    return forest.isRoot(node) ? 1 : 1 + level(forest, forest.parent(node));
  }
}
