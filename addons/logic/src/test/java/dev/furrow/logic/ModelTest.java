package dev.furrow.logic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.World;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/**
 * Plays random histories on a world and on the {@link Model}, which knows only turns. So it shows
 * that nothing can tell when entities run logic by logic, or on other threads.
 */
class ModelTest {
  /** In {@code explain()}: seven logics or more. */
  private static final String LONG_LIST = "\\[([^,\\]]+, ){6,}[^,\\]]+\\]";

  /** More than a chunk. */
  private static final String CROWD = " (10[3-9]\\d|1[1-9]\\d\\d|[2-9]\\d{3}) entities";

  @Property(tries = 15, seed = "1", shrinking = ShrinkingMode.OFF)
  @StatisticsReport(onFailureOnly = true)
  void smallWorldBehavesAsTheModel(@ForAll long seed) {
    try (World world = World.builder().threads(1).simd((seed & 1) == 0).build()) {
      ModelRun run = new ModelRun(world, seed);
      run.addCast(4);
      String lists = world.explain();
      Statistics.label("has both kinds of list")
          .collect(lists.contains("runs in parallel") && lists.contains("runs in turn"))
          .coverage(checker -> checker.check(true).percentage(share -> share > 80));
      run.play(15);
    }
  }

  @Property(tries = 1, seed = "2", shrinking = ShrinkingMode.OFF)
  void worldOfSeveralChunksBehavesAsTheModelWithTheSameBitsAtAnyThreadCount(@ForAll long seed) {
    assertThat(playLarge(3, seed)).isEqualTo(playLarge(1, seed));
  }

  /** It lasts long enough for the crowd that takes turns to get a loop of its own. */
  private static List<Long> playLarge(int threads, long seed) {
    try (World world = World.builder().threads(threads).build()) {
      ModelRun run = new ModelRun(world, seed);
      run.addCast(6);
      run.addCrowds();
      run.addCast(6);
      assertThat(world.explain())
          .containsPattern(LONG_LIST + " runs in parallel\\." + CROWD)
          .containsPattern(LONG_LIST + " runs in turn: .*" + CROWD);
      return run.play(10);
    }
  }
}
