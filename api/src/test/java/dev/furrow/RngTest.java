package dev.furrow;

import static dev.furrow.RandomChecks.fits;
import static dev.furrow.RandomChecks.flawsBetween;
import static dev.furrow.RandomChecks.flawsOf;
import static dev.furrow.RandomChecks.isUniform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.furrow.RandomChecks.Flaw;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.LongUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.distribution.ExponentialDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.RealDistribution;
import org.apache.commons.math3.distribution.UniformRealDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RngTest {
  private static final int DRAWS = 1 << 17;

  private final Rng rng = Rng.of(42);

  @Test
  void streamsArePinned() {
    assertThat(Rng.of(0).nextLong()).isEqualTo(0x1DF5DF97578D90C0L);
    assertThat(rng.nextLong()).isEqualTo(0x992E555C3CBA188AL);
    assertThat(rng.nextInt(1000)).isEqualTo(621);
    assertThat(rng.nextLong(1_000_000_000_000_000_000L)).isEqualTo(817636443249051224L);
    assertThat(rng.nextFloat()).isEqualTo(0x1.5d11e4p-1f);
    assertThat(rng.nextDouble()).isEqualTo(0x1.2400d4f2fef16p-1);
    assertThat(rng.nextExponential()).isEqualTo(0x1.58c08480351acp-3);
    assertThat(rng.nextGaussian()).isEqualTo(0x1.05f067a7468b0p+0);
    assertThat(rng.fork(7).nextLong()).isEqualTo(0xF8BD967DD1E22B80L);
    assertThat(rng.fork("move").nextLong()).isEqualTo(0xC6B18D518D3649CAL);
  }

  @Test
  void forkNeitherAdvancesItsParentNorDependsOnHowFarThatIs() {
    long forked = rng.fork(7).nextLong();
    assertThat(rng.nextLong()).isEqualTo(Rng.of(42).nextLong());
    assertThat(rng.fork(new Entity(7)).nextLong()).isEqualTo(forked);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, -1, Long.MIN_VALUE})
  void oneStreamLooksRandom(long seed) {
    assertThat(flawsOf(Rng.of(seed).longs(DRAWS).toArray())).isEmpty();
  }

  @Test
  void neighbouringSeedsAndKeysGiveUnrelatedStreams() {
    assertThat(flawsOf(draws(i -> Rng.of(i).nextLong()))).isEmpty();
    assertThat(flawsOf(draws(i -> rng.fork(i).nextLong()))).isEmpty();
    assertThat(flawsOf(draws(i -> rng.fork(i << 32).nextLong()))).isEmpty();
    assertThat(flawsOf(draws(i -> rng.fork("system" + i).nextLong()))).isEmpty();
    assertThat(flawsOf(draws(i -> rng.fork(i >> 8).fork(i & 255).nextLong()))).isEmpty();
  }

  @Test
  void forksAreUnrelatedToTheirParentAndToTheSameKeysInAnotherOrder() {
    long[] forks = draws(i -> rng.fork(i).nextLong());
    assertThat(flawsBetween(forks, draws(_ -> rng.nextLong()))).isEmpty();
    assertThat(flawsBetween(forks, draws(i -> rng.fork(i).fork(0).nextLong()))).isEmpty();
    assertThat(
            flawsBetween(
                draws(i -> rng.fork(i).fork(-1).nextLong()),
                draws(i -> rng.fork(-1).fork(i).nextLong())))
        .isEmpty();
    assertThat(List.of("", "\0", "\0\0", "ab", "ba", "Aa", "BB"))
        .map(text -> rng.fork(text).nextLong())
        .doesNotHaveDuplicates();
  }

  @Test
  void eachBitOfASeedOrKeyFlipsHalfOfEveryDrawsBits() {
    assertThat(bitsThatDoNotAvalanche(seed -> Rng.of(seed).nextLong())).isEmpty();
    assertThat(bitsThatDoNotAvalanche(key -> rng.fork(key).nextLong())).isEmpty();
  }

  @Test
  void checksRejectWeakGenerators() {
    LongUnaryOperator unmixed = i -> i * 0x9E37_79B9_7F4A_7C15L;
    assertThat(flawsOf(draws(unmixed)))
        .contains(Flaw.VALUES, Flaw.COLLISIONS, Flaw.AVALANCHE, Flaw.PAIRS, Flaw.CORRELATION);
    assertThat(bitsThatDoNotAvalanche(unmixed)).hasSize(Long.SIZE);
    assertThat(flawsOf(draws(i -> rng.nextLong() | (i % 16 == 0 ? 1 : 0))))
        .contains(Flaw.BIT_BALANCE);
    assertThat(flawsOf(draws(i -> new Random(i).nextLong()))).contains(Flaw.CORRELATION);
    assertThat(isUniform(100, DRAWS, _ -> (rng.nextInt() & 255) % 100)).isFalse();
    assertThat(follows(new NormalDistribution(), () -> Math.clamp(rng.nextGaussian(), -3.8, 3.8)))
        .isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 10, 257, 1000})
  void smallRangesAreUniform(int bound) {
    assertThat(isUniform(bound, DRAWS, _ -> rng.nextInt(bound))).isTrue();
    assertThat(isUniform(bound, DRAWS, _ -> (int) rng.nextLong(-5, bound - 5L) + 5)).isTrue();
  }

  /** Three quarters of a power of two is where a remainder, or too few bits, is most biased. */
  @Test
  void hugeRangesAreUniformAtBothEnds() {
    assertThat(isUniform(96, DRAWS, _ -> rng.nextInt(3 << 29) >> 24)).isTrue();
    assertThat(isUniform(96, DRAWS, _ -> rng.nextInt(3 << 29) % 96)).isTrue();
    assertThat(isUniform(96, DRAWS, _ -> (int) (rng.nextLong(3L << 61) >> 56))).isTrue();
    assertThat(isUniform(96, DRAWS, _ -> (int) (rng.nextLong(3L << 61) % 96))).isTrue();
  }

  @Test
  void wholeRangesAreScaledExactly() {
    Rng raw = Rng.of(42);
    long[] ends = {Long.MIN_VALUE, -3L << 61, -1, 0, 1, 1L << 32, 3L << 61, Long.MAX_VALUE};
    int[] intEnds = {Integer.MIN_VALUE, -3 << 29, -1, 0, 1, 1 << 16, 3 << 29, Integer.MAX_VALUE};
    for (int high = 1; high < ends.length; high++) {
      for (int low = 0; low < high; low++) {
        for (int i = 0; i < 200; i++) {
          assertThat(rng.nextLong(ends[low], ends[high]))
              .isEqualTo(scaled(raw, 2, ends[low], ends[high]));
          assertThat((long) rng.nextInt(intEnds[low], intEnds[high]))
              .isEqualTo(scaled(raw, 1, intEnds[low], intEnds[high]));
        }
      }
    }
  }

  @Test
  void fractionsFollowTheirDistributionsIntoTheTails() {
    assertThat(follows(new UniformRealDistribution(), rng::nextFloat)).isTrue();
    assertThat(follows(new UniformRealDistribution(), rng::nextDouble)).isTrue();
    assertThat(follows(new UniformRealDistribution(-2, 5), () -> rng.nextFloat(-2, 5))).isTrue();
    assertThat(follows(new UniformRealDistribution(-2, 5), () -> rng.nextDouble(-2, 5))).isTrue();
    assertThat(follows(new ExponentialDistribution(1), rng::nextExponential)).isTrue();
    assertThat(follows(new NormalDistribution(), rng::nextGaussian)).isTrue();
    assertThat(follows(new NormalDistribution(3, 2), () -> rng.nextGaussian(3, 2))).isTrue();
  }

  @Test
  void chancesComeUpAsOftenAsAsked() {
    assertThat(fits(new double[] {7, 3}, DRAWS, _ -> rng.chance(0.3) ? 1 : 0)).isTrue();
    assertThat(isUniform(2, DRAWS, _ -> rng.nextBoolean() ? 1 : 0)).isTrue();
    assertThat(IntStream.range(0, DRAWS).allMatch(_ -> rng.chance(1) && !rng.chance(0))).isTrue();
  }

  @Test
  void seriesAreGoodToTwelveDigits() {
    DoubleStream edges =
        DoubleStream.of(
            1, Math.nextDown(1.0), 0x1p-52, Math.sqrt(0.5), Double.MIN_NORMAL, Double.MAX_VALUE);
    DoubleStream anySize =
        rng.doubles(DRAWS, 1, 2).map(x -> Math.scalb(x, rng.nextInt(-1022, 1023)));
    assertThat(
            DoubleStream.concat(edges, DoubleStream.concat(anySize, rng.doubles(DRAWS, 0.25, 2)))
                .filter(x -> !agree(Series.log(x), StrictMath.log(x))))
        .isEmpty();
    assertThat(
            DoubleStream.concat(
                    DoubleStream.of(0, 1e-300, Math.PI / 2, -Math.PI / 2),
                    rng.doubles(DRAWS, -Math.PI / 2, Math.PI / 2))
                .filter(x -> !agree(Series.sin(x), StrictMath.sin(x))))
        .isEmpty();
  }

  /** In a range of one value, half of all draws round up to the bound. */
  @Test
  void rangesNeverReachTheirBound() {
    for (int i = 0; i < 200; i++) {
      assertThat(rng.nextFloat(1, Math.nextUp(1f))).isEqualTo(1);
      assertThat(rng.nextDouble(-1, Math.nextUp(-1.0))).isEqualTo(-1);
      assertThat(rng.nextFloat(Float.MIN_VALUE)).isZero();
      assertThat(rng.nextDouble(Double.MIN_VALUE)).isZero();
      assertThat(rng.nextFloat(Float.MAX_VALUE)).isLessThan(Float.MAX_VALUE);
      assertThat(rng.nextDouble(Double.MAX_VALUE)).isLessThan(Double.MAX_VALUE);
      assertThat(rng.nextInt(1)).isZero();
      assertThat(rng.nextLong(Long.MAX_VALUE - 1, Long.MAX_VALUE)).isEqualTo(Long.MAX_VALUE - 1);
    }
  }

  @Test
  void badBoundsAreRefused() {
    List<Consumer<Rng>> calls =
        List.of(
            r -> r.nextInt(0),
            r -> r.nextInt(-1),
            r -> r.nextInt(3, 3),
            r -> r.nextLong(0),
            r -> r.nextLong(Long.MAX_VALUE, Long.MIN_VALUE),
            r -> r.nextFloat(0),
            r -> r.nextFloat(Float.NaN),
            r -> r.nextFloat(Float.POSITIVE_INFINITY),
            r -> r.nextFloat(2, 1),
            r -> r.nextDouble(-1),
            r -> r.nextDouble(Double.NaN, 1),
            r -> r.nextDouble(Double.NEGATIVE_INFINITY, 0),
            r -> r.nextGaussian(0, -1));
    for (Consumer<Rng> call : calls) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> call.accept(rng))
          .withMessageContaining("Pass ");
    }
  }

  private static long[] draws(LongUnaryOperator draw) {
    return LongStream.range(0, DRAWS).map(draw).toArray();
  }

  private static int[] bitsThatDoNotAvalanche(LongUnaryOperator draw) {
    long[] keys = new Random(1).longs(4_096).toArray();
    long[] plain = Arrays.stream(keys).map(draw).toArray();
    return IntStream.range(0, Long.SIZE)
        .filter(bit -> {
          long[] flipped = Arrays.stream(keys).map(key -> key ^ 1L << bit).map(draw).toArray();
          return !flawsBetween(plain, flipped).isEmpty();
        })
        .toArray();
  }

  /** Reads some draws as one fraction, and scales that to a range with no rounding on the way. */
  private static long scaled(Rng raw, int draws, long origin, long bound) {
    BigInteger fraction = BigInteger.ZERO;
    for (int i = 0; i < draws; i++) {
      fraction = fraction.shiftLeft(64).add(new BigInteger(Long.toUnsignedString(raw.nextLong())));
    }
    BigInteger start = BigInteger.valueOf(origin);
    BigInteger size = BigInteger.valueOf(bound).subtract(start);
    return fraction.multiply(size).shiftRight(64 * draws).add(start).longValueExact();
  }

  /** The cells narrow towards both ends, down to one draw in 30,000: four deviations. */
  private static boolean follows(RealDistribution expected, DoubleSupplier draw) {
    double[] shares =
        DoubleStream.concat(
                DoubleStream.of(3e-5, 7e-5, 9e-4, 9e-3),
                DoubleStream.concat(
                    DoubleStream.generate(() -> 0.07).limit(14),
                    DoubleStream.of(9e-3, 9e-4, 7e-5, 3e-5)))
            .toArray();
    double[] edges = new double[shares.length - 1];
    double below = 0;
    for (int i = 0; i < edges.length; i++) {
      below += shares[i];
      edges[i] = expected.inverseCumulativeProbability(below);
    }
    return fits(
        shares,
        1 << 20,
        _ -> {
          int found = Arrays.binarySearch(edges, draw.getAsDouble());
          return found < 0 ? ~found : found;
        });
  }

  private static boolean agree(double actual, double expected) {
    return Math.abs(actual - expected) <= 1e-12 * Math.abs(expected);
  }
}
