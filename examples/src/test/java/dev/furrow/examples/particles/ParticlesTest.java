package dev.furrow.examples.particles;

import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Entity;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.examples.Picture;
import dev.furrow.examples.particles.Particles.Life;
import dev.furrow.examples.particles.Particles.Motion;
import dev.furrow.examples.particles.Particles.Position;
import dev.furrow.examples.particles.Particles.Velocity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParticlesTest {
  @Test
  void everySparkIsReplacedAndThePopulationHolds() {
    try (World world = fountain(0, 0)) {
      List<Entity> first = new ArrayList<>();
      world.run(visit((Entity e, Life _) -> first.add(e)));

      for (int i = 0; i < 120; i++) {
        world.tick(0.05);
        assertThat(world.count()).isEqualTo(500);
      }

      assertThat(first).hasSize(500).noneMatch(world::isAlive);
    }
  }

  @Test
  void noSparkIsLeftDeadOrUnderTheFloor() {
    try (World world = fountain(0, 100)) {
      List<Float> heights = new ArrayList<>();
      List<Float> lives = new ArrayList<>();
      world.run(
          visit((Position p, Life life) -> {
            heights.add(p.y());
            lives.add(life.remaining());
          }));

      assertThat(heights).hasSize(500).allMatch(y -> y >= 0).anyMatch(y -> y > 10);
      assertThat(lives).allMatch(remaining -> remaining > 0);
    }
  }

  @Test
  void seedDecidesTheChecksum() {
    try (World one = fountain(1, 10);
        World same = fountain(1, 10);
        World other = fountain(2, 10)) {
      assertThat(one.checksum()).isEqualTo(same.checksum()).isNotEqualTo(other.checksum());
    }
  }

  @Test
  void bounceTurnsAFallIntoASlowerRise() {
    Motion after = Particles.bounce(new Position(0, -0.1f, 0), new Velocity(1, -4, 0));

    assertThat(after.position().y()).isPositive();
    assertThat(after.velocity().y()).isStrictlyBetween(0f, 4f);
  }

  @Test
  void dragTakesALargerShareFromFasterSparks() {
    Tick tick = Tick.of(0.01, 0);
    float slowKeeps = Particles.drag(new Velocity(1, 0, 0), tick).x();
    float fastKeeps = Particles.drag(new Velocity(10, 0, 0), tick).x() / 10;

    assertThat(slowKeeps).isStrictlyBetween(fastKeeps, 1f);
  }

  @Test
  void photographShowsSparksAgainstTheNightAndChangesNothing() {
    try (World world = fountain(0, 100)) {
      long before = world.checksum();

      Picture picture = Camera.photograph(world);

      long lit = Arrays.stream(picture.pixels()).filter(rgb -> rgb >> 16 > 128).count();
      assertThat(lit).isBetween(500L, picture.pixels().length / 10L);
      assertThat(world.checksum()).isEqualTo(before);
    }
  }

  private static World fountain(long seed, int ticks) {
    World world = World.builder().seed(seed).build();
    Particles.setUp(world, 500);
    for (int i = 0; i < ticks; i++) {
      world.tick(0.05);
    }
    return world;
  }
}
