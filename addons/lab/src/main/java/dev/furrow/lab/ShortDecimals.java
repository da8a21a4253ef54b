package dev.furrow.lab;

import java.util.stream.LongStream;

/**
 * Reads the commonest cells, such as {@code -12.5}, faster than a general parser. Their digits and
 * their power of ten are both exact doubles, so one division rounds rightly.
 */
final class ShortDecimals {
  private static final int LONGEST = 15;
  private static final int DECIMALS = 8;
  private static final long[] POWERS =
      LongStream.iterate(1, power -> power * 10).limit(DECIMALS + 1).toArray();
  private static final long EACH_BYTE = 0x0101_0101_0101_0101L;

  /** The bits of a double that a float has no room for. */
  private static final long DROPPED = (1L << (Double.PRECISION - Float.PRECISION)) - 1;

  private ShortDecimals() {}

  /** Returns NaN for any other cell. */
  static double parse(char[] text, int from, int length, char mark) {
    if (length == 0 || length > LONGEST) {
      return Double.NaN;
    }
    // Signs are random in most columns, so they take no branch.
    int sign = ((text[from] ^ '-') - 1) >>> 31;
    int end = from + length;
    int point = from + sign;
    long digits = 0;
    for (char digit; point < end && (digit = (char) (text[point] - '0')) <= 9; point++) {
      digits = digits * 10 + digit;
    }
    int decimals = end - 1 - point;
    if (point == from + sign) {
      return Double.NaN;
    } else if (point == end) {
      return signed((double) digits, sign);
    } else if (text[point] != mark
        || mark == Numerals.UNKNOWN
        || decimals < 1
        || decimals > DECIMALS
        || end < DECIMALS) {
      return Double.NaN;
    }
    long fraction = lastDigits(text, end, decimals);
    long power = POWERS[decimals];
    return fraction < 0
        ? Double.NaN
        : signed((double) (digits * power + fraction) / (double) power, sign);
  }

  /** Returns whether a result, rounded again, is sure to be the cell's nearest float. */
  static boolean roundsToFloat(double value) {
    return (Double.doubleToRawLongBits(value) & DROPPED) != DROPPED / 2 + 1;
  }

  /**
   * Returns the number that ends some text, or -1 if it is not all digits. A loop over them would
   * mispredict its end, so this takes eight characters as the bytes of one word, and masks the
   * rest.
   */
  private static long lastDigits(char[] text, int end, int count) {
    long word = 0;
    int any = 0;
    for (int i = 0; i < DECIMALS; i++) {
      char c = text[end - DECIMALS + i];
      word = word << Byte.SIZE | c;
      any |= c;
    }
    word = (word ^ (EACH_BYTE * '0')) & (-1L >>> (Long.SIZE - Byte.SIZE * count));
    // Adding 118 sets the top bit of each byte above 9.
    if (any > Byte.MAX_VALUE || ((word + EACH_BYTE * 118) & (EACH_BYTE << 7)) != 0) {
      return -1;
    }
    word = ((word >>> 8) * 10 + word) & 0x00FF_00FF_00FF_00FFL;
    word = ((word >>> 16) * 100 + word) & 0x0000_FFFF_0000_FFFFL;
    return (word >>> 32) * 10_000 + (int) word;
  }

  private static double signed(double size, int sign) {
    return Double.longBitsToDouble(Double.doubleToRawLongBits(size) | (long) sign << 63);
  }
}
