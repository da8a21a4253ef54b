package dev.furrow.lab;

import static java.util.Objects.requireNonNull;

import dev.furrow.Rng;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values that one parameter takes.
 *
 * @param field its position in the record
 * @param values all of them, or the two ends of a range
 */
record Axis(int field, List<@Nullable Object> values, boolean isRange) implements Serializable {
  /** Checks the user's values, and converts them to the parameter's type. */
  static Axis of(Shape shape, String parameter, List<@Nullable Object> given, boolean isRange) {
    int position = new Matching(shape, Map.of()).positionOf(parameter);
    Field field = shape.fields.get(position);
    List<@Nullable Object> values = new ArrayList<>();
    given.forEach(value -> values.add(converted(field, value)));
    Axis axis = new Axis(position, values, isRange);
    if (values.isEmpty()) {
      throw new IllegalArgumentException(parameter + " has no values. Pass one or more.");
    } else if (isRange && !axis.hasRisingEnds()) {
      throw new IllegalArgumentException(
          "%s cannot range from %s to %s. Pass a finite number, and then a larger one."
              .formatted(parameter, values.getFirst(), values.getLast()));
    } else if (new HashSet<>(values).size() < values.size()) {
      throw new IllegalArgumentException(
          parameter
              + " has a value twice, whose runs would be the same. Ask for replicates instead.");
    }
    return axis;
  }

  /** Returns how many values there are, which for fractions is more than any sweep could run. */
  double size() {
    if (!isRange) {
      return values.size();
    }
    return isFraction()
        ? Double.POSITIVE_INFINITY
        : exact(end(1)).subtract(exact(end(0))).doubleValue() + 1;
  }

  /** For a list, or a range of whole numbers, whose cell narrows the result. */
  @Nullable Object get(int index) {
    return isRange ? (Object) (end(0).longValue() + index) : values.get(index);
  }

  @Nullable Object draw(Rng rng) {
    if (!isRange) {
      return values.get(rng.nextInt(values.size()));
    } else if (!isFraction()) {
      long span = end(1).longValue() - end(0).longValue() + 1;
      return end(0).longValue()
          + (span == 0 ? rng.nextLong() : Math.unsignedMultiplyHigh(rng.nextLong(), span));
    }
    double share = rng.nextDouble();
    double from = end(0).doubleValue();
    double to = end(1).doubleValue();
    double value = Math.clamp(from * (1 - share) + to * share, from, to);
    return end(0) instanceof Float ? (Object) (float) value : (Object) value;
  }

  boolean isFraction() {
    return isRange && (end(0) instanceof Float || end(0) instanceof Double);
  }

  private static @Nullable Object converted(Field field, @Nullable Object value) {
    if (value != null
        && Kind.of(value instanceof Enum<?> ? String.class : value.getClass()) == Kind.OTHER) {
      throw new IllegalArgumentException(
          "%s cannot be of type %s. Pass each value as an argument of its own."
              .formatted(field.name(), value.getClass().getSimpleName()));
    }
    try {
      return CellParser.parse(
          field, value instanceof Enum<?> constant ? constant.name() : Objects.toString(value, ""));
    } catch (WrongCell e) {
      throw new IllegalArgumentException(field.name() + ": " + e.getMessage(), e);
    }
  }

  private boolean hasRisingEnds() {
    return values.getFirst() instanceof Number from
        && values.getLast() instanceof Number to
        && Double.isFinite(from.doubleValue())
        && Double.isFinite(to.doubleValue())
        && exact(from).compareTo(exact(to)) < 0;
  }

  /** Large longs that differ may be the same double. */
  private static BigDecimal exact(Number number) {
    return new BigDecimal(number.toString());
  }

  private Number end(int which) {
    return (Number) requireNonNull(values.get(which));
  }
}
