package dev.furrow.world;

import static dev.furrow.Systems.each;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Entity;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Runs random sequences of operations on a world and on the {@link Model}. */
class ModelTest {
  @Property(tries = 40, seed = "1", shrinking = ShrinkingMode.OFF)
  void smallWorldBehavesAsTheModel(@ForAll long seed) {
    run(World.builder().threads(1 + (int) (seed & 3)).simd((seed & 4) == 0), seed, false, 120);
  }

  @Property(tries = 5, seed = "2", shrinking = ShrinkingMode.OFF)
  void worldOfSeveralChunksBehavesAsTheModelWithTheSameBitsAtAnyThreadCount(@ForAll long seed) {
    assertThat(run(World.builder().threads(4), seed, true, 50))
        .isEqualTo(run(World.builder().threads(1).simd(false), seed, true, 50));
  }

  /** Random steps seldom line up all that these paths need. */
  @Property(tries = 3, seed = "3", shrinking = ShrinkingMode.OFF)
  void bulkChangesBetweenLargeTablesBehaveAsTheModel(@ForAll long seed) {
    try (World world = Parts.world(2)) {
      new ModelRun(world, seed, true).runBetweenLargeTables();
    }
  }

  @Example
  void readerKeepsTheNewsOfAnEntityThatItSkipsForWantOfAParent() {
    try (World world = Parts.world(1)) {
      SystemSpec follow =
          each((Position own, Position parent) -> parent)
              .fromParent(Position.class)
              .added(Rank.class);
      Entity child = world.spawn(new Position(0, 0), new Rank(1));
      world.run(follow);
      world.setParent(child, world.spawn(new Position(3, 4)));
      world.run(follow);
      assertThat(world.get(child, Position.class)).isEqualTo(new Position(3, 4));
    }
  }

  private static List<Long> run(World.Builder settings, long seed, boolean large, int steps) {
    try (World world = settings.build()) {
      return new ModelRun(world, seed, large).run(steps);
    }
  }
}
