package dev.furrow.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.ChildOf;
import dev.furrow.spi.image.LinksImage;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LinkGraphTest {
  private static final int SLOTS = 400;

  private final LinkGraph graph = new LinkGraph(true);

  @Test
  void linksAreFoundAfterTheMapHasGrownAndNoneAfterItIsDropped() {
    int[] edges = IntStream.range(0, 70_000).map(i -> add(i % SLOTS, i / SLOTS)).toArray();

    assertThat(
            IntStream.range(0, edges.length).map(i -> graph.find(i % SLOTS, i / SLOTS)).toArray())
        .isEqualTo(edges);

    IntStream.of(edges).forEach(graph::remove);
    int again = add(1, 2);

    assertThat(again).as("the first edge of a graph that started again").isOne();
    assertThat(graph.find(1, 2)).isEqualTo(again);
    assertThat(graph.find(2, 1)).isZero();
  }

  @Test
  void removedLinkIsNotFoundWhenItsEdgeIsUsedAgain() {
    graph.remove(add(1, 2));
    add(3, 4);

    assertThat(graph.find(1, 2)).isZero();
  }

  @Test
  void restoreLeavesNothingOfLaterLinks() {
    add(2, 0);
    add(1, 0);
    LinksImage image = new LinksImage(null);
    image.resize(2);
    var _ = graph.save(image, new int[0]);
    add(3, 4);

    graph.restore(image, SLOTS);

    assertThat(graph.size()).isEqualTo(2);
    assertThat(graph.find(3, 4)).isZero();
    assertThat(graph.first(LinkGraph.OUT, 3)).isZero();
    assertThat(graph.first(LinkGraph.IN, 4)).isZero();
    assertThat(graph.source(graph.first(LinkGraph.IN, 0))).isEqualTo(2);
    assertThat(graph.count(LinkGraph.IN, 0)).isEqualTo(2);
  }

  @Test
  void eachEditGivesANumberThatNoEarlierStateHad() {
    int first = add(1, 0);
    Runnable[] edits = {
      () -> add(2, 0),
      () -> graph.setValue(first, new ChildOf()),
      () -> graph.move(first, 1),
      () -> graph.setValue(first, new ChildOf()),
      () -> graph.moveLast(first),
      () -> graph.remove(first),
      () -> graph.restore(null, SLOTS)
    };

    for (Runnable edit : edits) {
      long before = graph.edits();
      edit.run();
      assertThat(graph.edits()).isGreaterThan(before);
    }
  }

  private int add(int source, int target) {
    graph.reserve(SLOTS);
    return graph.add(source, target, new ChildOf());
  }
}
