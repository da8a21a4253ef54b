package dev.furrow;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.apache.commons.math3.stat.inference.ChiSquareTest;

/** Statistical checks of 64-bit draws. A sound generator fails one about once in ten million. */
final class RandomChecks {
  enum Flaw {
    BIT_BALANCE,
    VALUES,
    COLLISIONS,
    AVALANCHE,
    PAIRS,
    CORRELATION
  }

  private static final double UNLIKELY = 1e-7;
  private static final double MOST_DEVIATIONS = 5.5;

  private RandomChecks() {}

  /** Checks the draws themselves, and each against those that follow it closely. */
  static Set<Flaw> flawsOf(long[] draws) {
    Set<Flaw> flaws = EnumSet.noneOf(Flaw.class);
    note(flaws, Flaw.BIT_BALANCE, isBalanced(draws));
    for (int shift = 0; shift < Long.SIZE; shift += 8) {
      int by = shift;
      note(flaws, Flaw.VALUES, isUniform(256, draws.length, i -> (int) (draws[i] >>> by) & 255));
    }
    note(flaws, Flaw.COLLISIONS, collidesByChance(draws, 0) && collidesByChance(draws, 36));
    for (int lag : new int[] {1, 2, 16}) {
      // Pairs that shared a draw would not be independent, as chi-square needs them to be.
      int[] firsts = IntStream.range(0, draws.length - lag).filter(i -> i / lag % 2 == 0).toArray();
      flaws.addAll(
          flawsBetween(
              Arrays.stream(firsts).mapToLong(i -> draws[i]).toArray(),
              Arrays.stream(firsts).mapToLong(i -> draws[i + lag]).toArray()));
    }
    return flaws;
  }

  /** Checks that each draw says nothing of the one at the same index. */
  static Set<Flaw> flawsBetween(long[] a, long[] b) {
    Set<Flaw> flaws = EnumSet.noneOf(Flaw.class);
    long[] flipped = new long[a.length];
    Arrays.setAll(flipped, i -> a[i] ^ b[i]);
    note(flaws, Flaw.AVALANCHE, isBalanced(flipped));
    for (int shift : new int[] {0, 30, 60}) {
      IntUnaryOperator cell = i -> (int) ((a[i] >>> shift & 15) << 4 | (b[i] >>> shift & 15));
      note(flaws, Flaw.PAIRS, isUniform(256, a.length, cell));
    }
    double correlation = new PearsonsCorrelation().correlation(doubles(a), doubles(b));
    note(flaws, Flaw.CORRELATION, Math.abs(correlation) * Math.sqrt(a.length) < MOST_DEVIATIONS);
    return flaws;
  }

  static boolean isUniform(int cells, int draws, IntUnaryOperator cellOfDraw) {
    double[] shares = new double[cells];
    Arrays.fill(shares, 1);
    return fits(shares, draws, cellOfDraw);
  }

  /** Counts that are too even fail too: they are the mark of a counter. */
  static boolean fits(double[] shares, int draws, IntUnaryOperator cellOfDraw) {
    long[] counts = new long[shares.length];
    for (int i = 0; i < draws; i++) {
      counts[cellOfDraw.applyAsInt(i)]++;
    }
    double p = new ChiSquareTest().chiSquareTest(shares, counts);
    return p > UNLIKELY && p < 1 - UNLIKELY;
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

  /** Looks at 28 bits, few enough that a lack of collisions shows as well as an excess. */
  private static boolean collidesByChance(long[] draws, int shift) {
    long[] sorted = Arrays.stream(draws).map(d -> d >>> shift & 0xFFF_FFFF).sorted().toArray();
    int seen =
        (int) IntStream.range(1, sorted.length).filter(i -> sorted[i] == sorted[i - 1]).count();
    var chance = new PoissonDistribution(Math.pow(draws.length, 2) / 0x1p29);
    return chance.cumulativeProbability(seen) > UNLIKELY
        && chance.cumulativeProbability(seen - 1) < 1 - UNLIKELY;
  }

  private static double[] doubles(long[] draws) {
    return Arrays.stream(draws).asDoubleStream().toArray();
  }

  private static void note(Set<Flaw> flaws, Flaw flaw, boolean passed) {
    if (!passed) {
      flaws.add(flaw);
    }
  }
}
