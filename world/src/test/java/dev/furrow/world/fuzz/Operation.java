package dev.furrow.world.fuzz;

import static dev.furrow.world.fuzz.Feature.ARITHMETIC;
import static dev.furrow.world.fuzz.Feature.BASIC_MATH;
import static dev.furrow.world.fuzz.Feature.BITS;
import static dev.furrow.world.fuzz.Feature.BRANCHES;
import static dev.furrow.world.fuzz.Feature.DIVISION;
import static dev.furrow.world.fuzz.Feature.FLOOR_DIVISION;
import static dev.furrow.world.fuzz.Feature.REMAINDER;
import static dev.furrow.world.fuzz.Feature.RNG;
import static dev.furrow.world.fuzz.Feature.ROUNDING;
import static dev.furrow.world.fuzz.Feature.SIGNS;
import static dev.furrow.world.fuzz.Feature.TABLES;
import static dev.furrow.world.fuzz.Feature.THROWS;
import static dev.furrow.world.fuzz.Feature.TRANSCENDENTALS;
import static dev.furrow.world.fuzz.Feature.WRAPPER_CALLS;
import static dev.furrow.world.fuzz.Kind.ENUMS;
import static dev.furrow.world.fuzz.Kind.NUMBERS;
import static dev.furrow.world.fuzz.Kind.REAL;
import static dev.furrow.world.fuzz.Kind.WHOLE;

import java.util.List;

/**
 * Forms of expression, with a hole for each operand.
 *
 * <pre>
 * $T  the result's type                   $c        a literal of that type
 * $W  it, or a type that widens to it     $r        two such literals, in order
 * $N  one number type for the whole form  $q        a divisor, which is seldom a whole zero
 * $A  one type of any kind, likewise      $s        a shift count
 * $E  one enum type, likewise             $p        the result's type, and never a NaN
 * $Z  boolean                             $I $L $F $D  int, long, float, double
 * $M  the text Math or StrictMath
 * </pre>
 *
 * @param weight that of the whole row, of which one form is taken
 */
record Operation(Feature feature, List<Kind> results, int weight, List<String> forms) {
  private static final List<Kind> BOOLEAN = List.of(Kind.BOOLEAN);
  private static final List<Kind> INT = List.of(Kind.INT);
  private static final List<Kind> LONG = List.of(Kind.LONG);
  private static final List<Kind> FLOAT = List.of(Kind.FLOAT);
  private static final List<Kind> DOUBLE = List.of(Kind.DOUBLE);

  static final List<Operation> ALL =
      List.of(
          row(ARITHMETIC, NUMBERS, 12, "$T + $W", "$W - $T", "$T * $W", "$W + $T", "$T - $W"),
          row(ARITHMETIC, NUMBERS, 1, "-$T"),
          row(ARITHMETIC, NUMBERS, 2, "$E.ordinal()", "$E.code()", "$E.weight"),
          row(DIVISION, NUMBERS, 3, "$W / $q"),
          row(REMAINDER, NUMBERS, 3, "$W % $q"),
          row(BITS, WHOLE, 4, "$T & $W", "$W | $T", "$T ^ $W", "~$T"),
          row(BITS, WHOLE, 4, "$T << $s", "$T >> $s", "$T >>> $s"),
          row(BRANCHES, Kind.ALL, 3, "$Z ? $T : $T"),
          row(ARITHMETIC, BOOLEAN, 10, "$N < $N", "$N <= $N", "$N > $N", "$N >= $N"),
          row(ARITHMETIC, BOOLEAN, 3, "$A == $A", "$A != $A"),
          row(ARITHMETIC, BOOLEAN, 6, "!$Z", "$Z && $Z", "$Z || $Z", "$Z ^ $Z"),
          row(BITS, BOOLEAN, 1, "$Z & $Z", "$Z | $Z", "$Z == $Z"),
          row(ARITHMETIC, BOOLEAN, 3, "$E == $E", "$E != $E", "$E.isEarly()"),
          row(ARITHMETIC, ENUMS, 1, "$Z ? $T : $c"),
          row(TABLES, ENUMS, 2, "$T.next()"),
          row(BASIC_MATH, NUMBERS, 4, "Math.abs($T)", "Math.min($T, $W)", "Math.max($W, $T)"),
          row(BASIC_MATH, NUMBERS, 1, "Math.clamp($T, $r)"),
          row(BASIC_MATH, REAL, 2, "Math.sqrt($T)", "Math.sqrt(Math.abs($T))"),
          row(BASIC_MATH, REAL, 1, "Math.fma($T, $T, $T)"),
          row(THROWS, NUMBERS, 1, "Math.clamp($T, Math.min($T, $c), 500)"),
          row(ROUNDING, REAL, 4, "Math.floor($T)", "Math.ceil($T)", "Math.rint($T)"),
          row(ROUNDING, NUMBERS, 2, "Math.round($F)", "Math.round($D)"),
          row(SIGNS, REAL, 3, "Math.signum($T)", "Math.copySign($T, $p)"),
          row(FLOOR_DIVISION, WHOLE, 4, "Math.floorMod($T, $q)", "Math.floorDiv($T, $q)"),
          row(WRAPPER_CALLS, BOOLEAN, 3, "Float.isNaN($F)", "Double.isNaN($D)"),
          row(WRAPPER_CALLS, BOOLEAN, 2, "Float.compare($F, $F) < 0", "Double.compare($D, $D) > 0"),
          row(WRAPPER_CALLS, INT, 2, "Float.compare($F, $F)", "Double.compare($D, $D)"),
          row(WRAPPER_CALLS, INT, 2, "Float.floatToIntBits($F)"),
          row(WRAPPER_CALLS, INT, 3, "Integer.bitCount($I)", "Integer.rotateLeft($I, $I)"),
          row(WRAPPER_CALLS, LONG, 3, "Long.bitCount($L)", "Long.rotateLeft($L, $I)"),
          row(WRAPPER_CALLS, LONG, 2, "Double.doubleToLongBits($D)"),
          row(WRAPPER_CALLS, FLOAT, 1, "Float.intBitsToFloat(Float.floatToIntBits($F) ^ $I)"),
          row(WRAPPER_CALLS, DOUBLE, 1, "Double.longBitsToDouble($L)"),
          row(TRANSCENDENTALS, REAL, 3, "$M.sin($T)", "$M.cos($T)", "$M.exp($T)", "$M.log($T)"),
          row(TRANSCENDENTALS, REAL, 2, "$M.pow($T, $W)", "$M.atan2($T, $W)", "$M.hypot($W, $T)"),
          row(RNG, BOOLEAN, 4, "rng.nextBoolean()", "rng.chance($N)"),
          row(RNG, WHOLE, 3, "rng.nextInt()", "rng.nextLong()", "rng.fork($T).nextLong()"),
          row(
              RNG,
              WHOLE,
              3,
              "rng.nextInt(10)",
              "rng.nextInt(-5, ($I & 63) + 1)",
              "rng.nextLong(-3, 1L << 40)"),
          row(
              RNG,
              REAL,
              4,
              "rng.nextFloat()",
              "rng.nextDouble()",
              "rng.nextFloat(-2, 3)",
              "rng.nextDouble(9)"),
          row(
              RNG,
              REAL,
              2,
              "rng.nextGaussian()",
              "rng.nextExponential()",
              "rng.fork($I).nextFloat()"),
          row(RNG, NUMBERS, 1, "Rng.of($I).nextInt(100)"));

  private static Operation row(Feature feature, List<Kind> results, int weight, String... forms) {
    return new Operation(feature, results, weight, List.of(forms));
  }

  /** Returns the forms that bring in no type but these, {@code int} and {@code boolean}. */
  List<String> formsWithin(List<Kind> kinds) {
    return forms.stream()
        .filter(form -> !form.contains("$L") || kinds.contains(Kind.LONG))
        .filter(form -> !form.contains("$F") || kinds.contains(Kind.FLOAT))
        .filter(form -> !form.contains("$D") || kinds.contains(Kind.DOUBLE))
        .filter(form -> !form.contains("$E") || kinds.stream().anyMatch(Kind::isEnum))
        .toList();
  }
}
