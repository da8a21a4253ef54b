package dev.furrow.app.scene;

import dev.furrow.app.SceneException;
import tools.jackson.core.JsonParser.NumberType;
import tools.jackson.core.JsonToken;

/** Reads numbers, and refuses those that a type cannot hold. */
final class Numbers {
  private Numbers() {}

  static long whole(Tokens in, String field, long least, long most) {
    long value;
    if (in.at(JsonToken.VALUE_NUMBER_INT) && in.parser.getNumberType() != NumberType.BIG_INTEGER) {
      value = in.parser.getLongValue();
    } else if (in.at(JsonToken.VALUE_NUMBER_FLOAT) && !in.parser.isNaN()) {
      // Programs that have only doubles write 3 as 3.0.
      try {
        value = in.parser.getDecimalValue().longValueExact();
      } catch (ArithmeticException | NumberFormatException _) {
        throw notWhole(in, field, least, most);
      }
    } else {
      throw notWhole(in, field, least, most);
    }
    if (value < least || value > most) {
      throw notWhole(in, field, least, most);
    }
    return value;
  }

  static float toFloat(Tokens in, String field) {
    if (!in.parser.currentToken().isNumeric()) {
      return (float) named(in, field);
    }
    float value = in.parser.getFloatValue();
    if (Float.isInfinite(value) && !in.parser.isNaN()) {
      throw in.wrong(field, "a number that fits a float, up to " + Float.MAX_VALUE);
    }
    return value;
  }

  static double toDouble(Tokens in, String field) {
    if (!in.parser.currentToken().isNumeric()) {
      return named(in, field);
    }
    double value = in.parser.getDoubleValue();
    if (Double.isInfinite(value) && !in.parser.isNaN()) {
      throw in.wrong(field, "a number that fits a double, up to " + Double.MAX_VALUE);
    }
    return value;
  }

  private static double named(Tokens in, String field) {
    return switch (in.text(field, "a number")) {
      case String text when text.equalsIgnoreCase("NaN") -> Double.NaN;
      case String text when text.equalsIgnoreCase("Infinity") -> Double.POSITIVE_INFINITY;
      case String text when text.equalsIgnoreCase("-Infinity") -> Double.NEGATIVE_INFINITY;
      default -> throw in.wrong(field, "a number, without quotes");
    };
  }

  private static SceneException notWhole(Tokens in, String field, long least, long most) {
    String quotes = in.at(JsonToken.VALUE_STRING) ? ", without quotes" : "";
    return in.wrong(field, "a whole number from " + least + " to " + most + quotes);
  }
}
