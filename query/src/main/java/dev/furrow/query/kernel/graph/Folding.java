package dev.furrow.query.kernel.graph;

import org.jspecify.annotations.Nullable;

/** Works out operations on constants, as Java would. */
final class Folding {
  private Folding() {}

  /** Returns null for an operation that is left to the loop. A unary one has its operand twice. */
  static @Nullable Number fold(Op op, Number a, Number b) {
    if (a instanceof Integer || a instanceof Long) {
      Long whole = whole(op, a.longValue(), b.longValue(), a instanceof Long);
      return whole == null ? null : convert(whole, a instanceof Long ? Type.LONG : Type.INT);
    }
    // A double has over twice a float's digits, so rounding these twice changes nothing.
    Double real = real(op, a.doubleValue(), b.doubleValue());
    return real == null ? null : convert(real, a instanceof Double ? Type.DOUBLE : Type.FLOAT);
  }

  static Number convert(Number value, Type to) {
    return switch (to) {
      case LONG -> (Number) value.longValue();
      case FLOAT -> (Number) value.floatValue();
      case DOUBLE -> (Number) value.doubleValue();
      default -> (Number) value.intValue();
    };
  }

  static Number reinterpret(Number value) {
    return switch (value) {
      case Float real -> (Number) Float.floatToRawIntBits(real);
      case Double real -> (Number) Double.doubleToRawLongBits(real);
      case Long bits -> (Number) Double.longBitsToDouble(bits);
      default -> (Number) Float.intBitsToFloat(value.intValue());
    };
  }

  private static @Nullable Long whole(Op op, long a, long b, boolean wide) {
    long distance = b & (wide ? 63 : 31);
    return switch (op) {
      case ADD -> a + b;
      case SUB -> a - b;
      case MUL -> a * b;
      case NEG -> -a;
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case SHL -> a << distance;
      case SHR -> a >> distance;
      case USHR -> (wide ? a : a & 0xFFFF_FFFFL) >>> distance;
      default -> null;
    };
  }

  private static @Nullable Double real(Op op, double a, double b) {
    return switch (op) {
      case ADD -> a + b;
      case SUB -> a - b;
      case MUL -> a * b;
      case DIV -> a / b;
      case NEG -> -a;
      default -> null;
    };
  }
}
