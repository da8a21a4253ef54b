package dev.furrow.query;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.furrow.spi.Reducer.Kind;
import dev.furrow.storage.code.Support;
import java.lang.foreign.MemorySegment;

/** The built-in reductions, of a column of longs or doubles. A result is held as its bits. */
final class NumberFolds {
  private static final long STEP = Long.BYTES;

  private NumberFolds() {}

  static long identity(Kind kind) {
    return Double.doubleToRawLongBits(
        kind == Kind.MIN
            ? Double.POSITIVE_INFINITY
            : kind == Kind.MAX ? Double.NEGATIVE_INFINITY : 0);
  }

  static long combine(Kind kind, long a, long b) {
    double x = Double.longBitsToDouble(a);
    double y = Double.longBitsToDouble(b);
    return isWhole(kind)
        ? a + b
        : Double.doubleToRawLongBits(
            kind == Kind.MIN ? Math.min(x, y) : kind == Kind.MAX ? Math.max(x, y) : x + y);
  }

  static Object result(Kind kind, long bits, long count) {
    if (isWhole(kind)) {
      return bits;
    }
    return Double.longBitsToDouble(bits) / (kind == Kind.MEAN ? (double) count : 1);
  }

  /** Combines the rows whose bits are set, in order. */
  static long some(Kind kind, MemorySegment values, long[] rows) {
    MemorySegment column = Support.offHeap(values);
    long result = identity(kind);
    for (int word = 0; word < rows.length; word++) {
      for (long left = rows[word]; left != 0; left &= left - 1) {
        int row = word * Long.SIZE + Long.numberOfTrailingZeros(left);
        result = combine(kind, result, column.get(JAVA_LONG_UNALIGNED, row * STEP));
      }
    }
    return result;
  }

  /** Combines the first rows. */
  static long all(Kind kind, MemorySegment values, int rows) {
    return isWhole(kind)
        ? wholeSum(values, rows)
        : Double.doubleToRawLongBits(
            kind == Kind.MIN
                ? min(values, rows)
                : kind == Kind.MAX ? max(values, rows) : sum(values, rows));
  }

  private static boolean isWhole(Kind kind) {
    return kind == Kind.LONG_SUM || kind == Kind.COUNT;
  }

  private static long wholeSum(MemorySegment values, int rows) {
    MemorySegment column = Support.offHeap(values);
    long sum = 0;
    for (long row = 0; row < rows; row++) {
      sum += column.get(JAVA_LONG_UNALIGNED, row * STEP);
    }
    return sum;
  }

  /** Four running sums, so that no addition waits for the one before. */
  private static double sum(MemorySegment values, int rows) {
    MemorySegment column = Support.offHeap(values);
    double a = 0;
    double b = 0;
    double c = 0;
    double d = 0;
    long row = 0;
    for (long whole = rows & -4; row < whole; row += 4) {
      a += column.get(JAVA_DOUBLE_UNALIGNED, row * STEP);
      b += column.get(JAVA_DOUBLE_UNALIGNED, (row + 1) * STEP);
      c += column.get(JAVA_DOUBLE_UNALIGNED, (row + 2) * STEP);
      d += column.get(JAVA_DOUBLE_UNALIGNED, (row + 3) * STEP);
    }
    for (; row < rows; row++) {
      a += column.get(JAVA_DOUBLE_UNALIGNED, row * STEP);
    }
    return (a + b) + (c + d);
  }

  /** The test is rarely passed, and far quicker than {@code Math.min}. */
  private static double min(MemorySegment values, int rows) {
    MemorySegment column = Support.offHeap(values);
    double least = Double.POSITIVE_INFINITY;
    for (long row = 0; row < rows; row++) {
      double value = column.get(JAVA_DOUBLE_UNALIGNED, row * STEP);
      least = value > least ? least : Math.min(least, value);
    }
    return least;
  }

  private static double max(MemorySegment values, int rows) {
    MemorySegment column = Support.offHeap(values);
    double greatest = Double.NEGATIVE_INFINITY;
    for (long row = 0; row < rows; row++) {
      double value = column.get(JAVA_DOUBLE_UNALIGNED, row * STEP);
      greatest = value < greatest ? greatest : Math.max(greatest, value);
    }
    return greatest;
  }
}
