package dev.furrow.world.fuzz;

import java.util.List;

/** Draws ordinary and awkward primitive values, boxed, for entities and for literals. */
final class Values {
  private static final List<Double> SPECIAL =
      List.of(
          Double.NaN,
          0.0,
          Double.POSITIVE_INFINITY,
          Double.MIN_VALUE,
          Double.MIN_NORMAL,
          Double.MAX_VALUE,
          (double) Float.MIN_VALUE,
          (double) Float.MIN_NORMAL,
          (double) Float.MAX_VALUE);

  /** Where rounding ties, a fraction stops fitting, or a cast saturates or wraps. */
  private static final List<Double> EDGES =
      List.of(
          0.5, 1.0, 1.5, 2.5, 0x1p7, 0x1p8, 0x1p15, 0x1p16, 0x1p22, 0x1p23, 0x1p24, 0x1p30, 0x1p31,
          0x1p32, 0x1p51, 0x1p52, 0x1p53, 0x1p62, 0x1p63, 0x1p64);

  /** Powers of two at which shift counts wrap, types overflow, or conversions start to round. */
  private static final List<Integer> POWERS =
      List.of(0, 3, 4, 5, 6, 7, 8, 15, 16, 23, 24, 31, 32, 52, 53, 62, 63);

  private Values() {}

  static Object draw(Dice dice, Kind kind, int awkwardPercent) {
    boolean awkward = dice.percent(awkwardPercent);
    return switch (kind) {
      case BYTE -> (byte) whole(dice, awkward, Byte.SIZE);
      case SHORT -> (short) whole(dice, awkward, Short.SIZE);
      case CHAR -> (char) whole(dice, awkward, Character.SIZE);
      case INT -> (int) whole(dice, awkward, Integer.SIZE);
      case LONG -> whole(dice, awkward, Long.SIZE);
      case FLOAT -> (float) (awkward ? awkwardReal(dice, kind) : ordinaryReal(dice));
      case DOUBLE -> awkward ? awkwardReal(dice, kind) : ordinaryReal(dice);
      case BOOLEAN -> dice.percent(50);
      case NEAR, FAR -> throw new IllegalArgumentException(kind + " is not primitive.");
    };
  }

  /** Writes a value so that it has its exact type, and can stand beside any operator. */
  static String source(Object value) {
    String text =
        switch (value) {
          case Byte b -> "(byte) " + b;
          case Short s -> "(short) " + s;
          case Character c -> "(char) " + (int) c;
          case Long l -> l + "L";
          case Float f -> Float.isFinite(f) ? f + "f" : "Float." + nonFinite(f);
          case Double d -> Double.isFinite(d) ? d.toString() : "Double." + nonFinite(d);
          default -> value.toString();
        };
    return text.startsWith("-") || text.startsWith("(") ? "(" + text + ")" : text;
  }

  private static String nonFinite(double value) {
    return Double.isNaN(value) ? "NaN" : value > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY";
  }

  private static long whole(Dice dice, boolean awkward, int bits) {
    if (!awkward) {
      return dice.percent(70) ? dice.between(-4, 12) : dice.between(-1000, 1000);
    }
    return switch (dice.below(8)) {
      case 0 -> 1L << (bits - 1);
      case 1 -> (1L << (bits - 1)) - 1;
      case 2 -> -1;
      case 3 -> 0;
      case 4 -> dice.random.nextLong();
      default -> ((1L << dice.pick(POWERS)) + dice.between(-1, 1)) * (dice.percent(30) ? -1 : 1);
    };
  }

  private static double ordinaryReal(Dice dice) {
    return switch (dice.below(4)) {
      case 0 -> dice.between(-4, 8);
      case 1 -> dice.between(-40, 40) / 4.0;
      case 2 -> dice.random.nextDouble(-2, 2);
      default -> dice.random.nextDouble(-300, 300);
    };
  }

  private static double awkwardReal(Dice dice, Kind kind) {
    double edge = dice.pick(EDGES);
    double step = kind == Kind.FLOAT ? Math.ulp((float) edge) : Math.ulp(edge);
    double magnitude =
        switch (dice.below(8)) {
          case 0 -> dice.pick(SPECIAL.subList(0, 3));
          case 1, 2 -> dice.pick(SPECIAL);
          case 3 -> edge;
          case 4 -> edge + dice.between(-3, 3) / 2.0;
          case 5, 6 -> edge + dice.between(-2, 2) * step / 2;
          default ->
              kind == Kind.FLOAT
                  ? Float.intBitsToFloat(dice.random.nextInt())
                  : Double.longBitsToDouble(dice.random.nextLong());
        };
    return dice.percent(40) ? -magnitude : magnitude;
  }
}
