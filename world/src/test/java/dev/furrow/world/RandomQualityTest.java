package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Rng;
import dev.furrow.SystemException;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;

/** The streams that systems are given are unrelated, along each thing that keys them. */
class RandomQualityTest {
  private static final int SIZE = 1 << 14;
  private static final double UNLIKELY = 1e-7;
  private static final double MOST_DEVIATIONS = 5.5;

  record Draw(long bits) implements Component {}

  private static final SystemSpec DRAW = each((Rng rng) -> new Draw(rng.nextLong())).named("draw");

  @Test
  void consecutiveEntitiesAreUnrelated() {
    assertThat(flawsAlong(acrossEntities(0, DRAW))).isEmpty();
  }

  @Test
  void generationsOfOneSlotAreUnrelated() {
    long[] draws = new long[2_600];
    try (World world = World.builder().threads(1).build()) {
      for (int generation = 0; generation < draws.length; generation++) {
        Entity entity = world.spawn(new Draw(0));
        assertThat(entity.bits() >>> 32).isEqualTo(generation + 1);
        draws[generation] = drawWithoutCountingTheRun(world);
        world.destroy(entity);
      }
    }
    assertThat(flawsAlong(draws)).isEmpty();
  }

  @Test
  void oneEntitysTicksAreUnrelated() {
    try (World world = World.create()) {
      Entity entity = world.spawn(new Draw(0));
      world.schedule(DRAW);
      assertThat(
              flawsAlong(
                  sample(_ -> {
                    world.tick();
                    return world.get(entity, Draw.class).bits();
                  })))
          .isEmpty();
    }
  }

  @Test
  void oneTickDoesNotRepeatAnothersNumbersOnOtherEntities() {
    try (World world = World.create()) {
      Entities all = world.spawn(SIZE, _ -> new Draw(0));
      world.schedule(DRAW);
      List<long[]> ticks = new ArrayList<>();
      for (int tick = 0; tick < 4; tick++) {
        world.tick();
        ticks.add(read(world, all));
      }
      assertUnrelated(ticks);
    }
  }

  @Test
  void systemsWithNearlyTheSameNameAreUnrelated() {
    assertUnrelated(
        List.of("move1", "move2", "Move1", "move1 ", "1move", "Aa", "BB").stream()
            .map(name -> acrossEntities(0, DRAW.named(name)))
            .toList());
  }

  @Test
  void neighbouringSeedsAreUnrelated() {
    assertUnrelated(
        List.of(0L, 1L, 2L, -1L, 1L << 32, Long.MIN_VALUE).stream()
            .map(seed -> acrossEntities(seed, DRAW))
            .toList());
  }

  @Test
  void forksAndLaterDrawsAreUnrelatedToTheFirst() {
    assertUnrelated(
        List.of(
                DRAW,
                each((Rng rng) -> new Draw(rng.fork(0).nextLong())),
                each((Rng rng) -> new Draw(rng.fork(1).nextLong())),
                each((Entity self, Rng rng) -> new Draw(rng.fork(self).nextLong())),
                each((Rng rng) -> {
                  var _ = rng.nextLong();
                  return new Draw(rng.nextLong());
                }))
            .stream()
            .map(system -> acrossEntities(0, system.named("draw")))
            .toList());
  }

  @Test
  void setUpGeneratorIsUnrelatedToSystems() {
    try (World world = World.create()) {
      assertUnrelated(List.of(sample(_ -> world.rng().nextLong()), acrossEntities(0, DRAW)));
    }
  }

  @Test
  void checksRejectWeaklyKeyedGenerators() {
    SystemSpec seededByHandle = each((Entity e) -> new Draw(new Random(e.bits()).nextLong()));
    assertThat(flawsAlong(acrossEntities(0, seededByHandle)))
        .contains("bit balance", "avalanche", "pairs", "correlation");
    long[] keyedBySum = sample(entity -> Rng.of(entity).nextLong());
    assertThat(flawsBetween(keyedBySum, sample(entity -> Rng.of(entity + 1L).nextLong())))
        .containsExactly("collisions");
  }

  /** A run that fails is not counted, so each call has the same key but for the entity. */
  private static long drawWithoutCountingTheRun(World world) {
    long[] drawn = {0};
    assertThatThrownBy(() ->
            world.run(
                visit(
                        (Rng rng) -> {
                          drawn[0] = rng.nextLong();
                          throw new IllegalStateException();
                        })
                    .named("draw")))
        .isInstanceOf(SystemException.class);
    return drawn[0];
  }

  private static long[] acrossEntities(long seed, SystemSpec system) {
    try (World world = World.builder().seed(seed).build()) {
      Entities all = world.spawn(SIZE, _ -> new Draw(0));
      world.run(system);
      return read(world, all);
    }
  }

  private static long[] read(World world, Entities all) {
    return sample(i -> world.get(all.get(i), Draw.class).bits());
  }

  private static long[] sample(IntToLongFunction draw) {
    return IntStream.range(0, SIZE).mapToLong(draw).toArray();
  }

  private static void assertUnrelated(List<long[]> samples) {
    for (int i = 0; i < samples.size(); i++) {
      for (int j = 0; j < i; j++) {
        assertThat(flawsBetween(samples.get(j), samples.get(i))).as("%d and %d", j, i).isEmpty();
      }
    }
  }

  /** Pairs each draw with the next, and none twice, as chi-square needs. */
  private static List<String> flawsAlong(long[] draws) {
    return flawsBetween(
        IntStream.range(0, draws.length / 2).mapToLong(i -> draws[2 * i]).toArray(),
        IntStream.range(0, draws.length / 2).mapToLong(i -> draws[2 * i + 1]).toArray());
  }

  private static List<String> flawsBetween(long[] a, long[] b) {
    List<String> flaws = new ArrayList<>();
    if (!isBalanced(a) || !isBalanced(b)) {
      flaws.add("bit balance");
    }
    if (!isBalanced(IntStream.range(0, a.length).mapToLong(i -> a[i] ^ b[i]).toArray())) {
      flaws.add("avalanche");
    }
    if (!pairsAreUniform(a, b, 0) || !pairsAreUniform(a, b, 60)) {
      flaws.add("pairs");
    }
    double correlation = new PearsonsCorrelation().correlation(doubles(a), doubles(b));
    if (!(Math.abs(correlation) * Math.sqrt(a.length) < MOST_DEVIATIONS)) {
      flaws.add("correlation");
    }
    if (LongStream.concat(Arrays.stream(a), Arrays.stream(b)).distinct().count() < 2L * a.length) {
      flaws.add("collisions");
    }
    return flaws;
  }

  private static boolean isBalanced(long[] draws) {
    for (int bit = 0; bit < Long.SIZE; bit++) {
      long ones = 0;
      for (long draw : draws) {
        ones += draw >>> bit & 1;
      }
      if (Math.abs(2 * ones - draws.length) > MOST_DEVIATIONS * Math.sqrt(draws.length)) {
        return false;
      }
    }
    return true;
  }

  private static boolean pairsAreUniform(long[] a, long[] b, int shift) {
    long[] counts = new long[256];
    for (int i = 0; i < a.length; i++) {
      counts[(int) ((a[i] >>> shift & 15) << 4 | (b[i] >>> shift & 15))]++;
    }
    double[] even = new double[counts.length];
    Arrays.fill(even, 1);
    double p = new ChiSquareTest().chiSquareTest(even, counts);
    return p > UNLIKELY && p < 1 - UNLIKELY;
  }

  private static double[] doubles(long[] draws) {
    return Arrays.stream(draws).asDoubleStream().toArray();
  }
}
