package dev.furrow;

/** Functions for {@link Rng}, good to 12 digits. They are plain arithmetic, so they run on SIMD. */
final class Series {
  private static final long ROOT_OF_A_HALF = 0x3FE6_A09E_667F_3BCDL;
  private static final double LN_2 = 0.6931471805599453;

  private Series() {}

  /** For a positive, normal number. */
  static double log(double x) {
    long bits = Double.doubleToRawLongBits(x);
    long exponent = (bits - ROOT_OF_A_HALF) >> 52;
    double nearOne = Double.longBitsToDouble(bits - (exponent << 52));
    double z = (nearOne - 1) / (nearOne + 1);
    double sum = 1.0 / 15;
    for (int power = 13; power > 0; power -= 2) {
      sum = sum * (z * z) + 1.0 / power;
    }
    return (int) exponent * LN_2 + 2 * z * sum;
  }

  /** For an angle within a quarter turn of zero. */
  static double sin(double x) {
    double sum = 1;
    for (int power = 17; power > 1; power -= 2) {
      sum = 1 - sum * (x * x * (1.0 / (power * (power - 1))));
    }
    return x * sum;
  }
}
