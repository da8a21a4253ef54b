package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.measure;
import static org.assertj.core.api.Assertions.DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.furrow.Commands;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Measure;
import dev.furrow.Vec2d;
import dev.furrow.World;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReductionsTest {
  record Total(double value) {}

  record Best(Entity entity, float x) {
    Best higher(Best other) {
      return other.x > x ? other : this;
    }
  }

  static double ragged(Position p) {
    return 1 / (p.x() + 0.3);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 17, 1024, 1025, 5_000})
  void builtInReductionsGiveThePlainAnswers(int size) {
    try (World world = World.create()) {
      world.spawn(size, Parts::mover);
      long sum = (long) size * (size - 1) / 2;
      Measure<Integer> rank = measure((Rank r) -> r.value());
      assertThat(world.run(rank.sum().requireVector())).isEqualTo((double) sum);
      assertThat(world.run(rank.longSum())).isEqualTo(sum);
      assertThat(world.run(rank.mean())).isEqualTo((size - 1) / 2.0);
      assertThat(world.run(measure(Position::y).min().requireVector())).isEqualTo(1.0 - size);
      assertThat(world.run(measure(Position::x).max())).isEqualTo(size - 1.0);
      assertThat(world.run(measure((Rank r) -> r.value() % 3 == 0).count().requireVector()))
          .isEqualTo((size + 2) / 3);
      assertThat(world.run(measure((Rank r) -> String.valueOf(r.value()).length() == 1).count()))
          .isEqualTo(Math.min(size, 10));
    }
  }

  @Test
  void noEntitiesAndNansGiveTheStatedResults() {
    try (World world = World.create()) {
      Measure<Float> x = measure(Position::x);
      assertThat(
              List.of(
                  world.run(x.sum()), world.run(x.min()), world.run(x.max()), world.run(x.mean())))
          .containsExactly(0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN);
      assertThat(world.run(x.reduce(5f, Float::sum))).isEqualTo(5f);
      world.spawn(50, i -> new Position(i == 20 ? Float.NaN : i, 0));
      assertThat(List.of(world.run(x.min()), world.run(x.max()))).containsOnly(Double.NaN);
    }
  }

  @Test
  void sumHasTheSameBitsOnAnyThreadsAndLoops() {
    Set<Double> sums = new HashSet<>();
    for (int threads : new int[] {1, 2, 8}) {
      try (World world = World.builder().threads(threads).simd(threads != 2).build()) {
        Entities all = world.spawn(200_000, Parts::mover);
        for (int i = 0; i < 3_000; i += 7) {
          world.disable(all.get(i));
        }
        world.schedule(measure(ReductionsTest::ragged).sum().into(Total::new));
        for (int tick = 0; tick < 4; tick++) {
          world.tick();
          sums.add(world.resource(Total.class).value());
        }
        sums.add(world.run(measure((Position p) -> ("" + p.y()).isEmpty() ? 0 : ragged(p)).sum()));
      }
    }
    double plain =
        IntStream.range(0, 200_000)
            .filter(i -> i >= 3_000 || i % 7 != 0)
            .mapToDouble(i -> 1 / (i + 0.3))
            .sum();
    assertThat(sums).singleElement(DOUBLE).isCloseTo(plain, within(1e-9));
  }

  @Test
  void usersOwnReductionCombinesInStorageOrderAfterItsFirstValue() {
    try (World world = Parts.world(4)) {
      Entities all = world.spawn(3_000, i -> new Position(i % 1_000, i));
      world.disable(all.get(999));
      Best best =
          world.run(
              measure((Entity e, Position p) -> new Best(e, p.x()))
                  .reduce(new Best(Entity.NONE, -1), Best::higher)
                  .requireVector());
      assertThat(best.entity()).isEqualTo(all.get(1_999));
      assertThat(
              world.run(measure((Position p) -> new Vec2d(p.x(), 1)).reduce(Vec2d.X, Vec2d::plus)))
          .isEqualTo(new Vec2d(3 * 499_500 - 999 + 1, 2_999));
      assertThat(
              world.run(
                  measure((Position p) -> p.x() == 5 ? (int) p.y() + " " : "")
                      .reduce(">", (a, b) -> a + b)
                      .requireParallel()))
          .isEqualTo(">5 1005 2005 ");
      assertThat(
              world.run(measure((Position p) -> 1L << (int) p.x() % 4).reduce(0L, (a, b) -> a | b)))
          .isEqualTo(15);
    }
  }

  @Test
  void scheduledResultReachesTheNextSystemInTheSameTick() {
    try (World world = Parts.world(2)) {
      Entities all = world.spawn(2_001, Parts::mover);
      world.schedule(measure(Position::x).mean().into(Total::new));
      world.schedule(
          each((Position p, Total mean) -> new Position(p.x() - (float) mean.value(), p.y())));
      world.tick();
      assertThat(world.get(all.get(0), Position.class).x()).isEqualTo(-1_000);
      world.tick();
      assertThat(world.resource(Total.class).value()).isZero();
    }
  }

  @Test
  void rowsThatRecordCommandsStillCount() {
    try (World world = World.create()) {
      world.spawn(100, Parts::mover);
      long sum =
          world.run(
              measure(
                      (Entity e, Rank r, Commands commands) -> {
                        if (r.value() % 10 == 0) {
                          commands.destroy(e);
                        }
                        return r.value();
                      })
                  .longSum()
                  .requireVector());
      assertThat(sum).isEqualTo(4_950);
      assertThat(world.count()).isEqualTo(90);
    }
  }

  @Test
  void valueThatDoesNotSuitIsRefusedByName() {
    try (World world = World.create()) {
      assertThatThrownBy(() -> world.run(measure((Rank r) -> "text").sum()))
          .hasMessageContaining("returns String, but that is not a number");
      assertThatThrownBy(() -> world.run(measure(Position::x).longSum()))
          .hasMessageContaining("needs a whole number");
      assertThatThrownBy(() -> world.run(measure(Position::x).count()))
          .hasMessageContaining("needs a boolean");
      assertThatThrownBy(() -> world.schedule(measure(Position::x).sum().into((Double sum) -> sum)))
          .hasMessageContaining("cannot be a resource");
    }
  }
}
