package dev.furrow.spi;

import static java.util.Objects.requireNonNull;

import dev.furrow.Fn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a system or a group runs among its fellows, and when.
 *
 * @param order null if it gave no number
 * @param before the names, specs or groups that it runs before
 * @param period it runs when the tick's number is a multiple of this
 */
public record Placement(
    @Nullable Integer order,
    List<Object> before,
    List<Object> after,
    int period,
    List<Fn> conditions) {
  /** Asks for nothing. */
  public static final Placement ANYWHERE = new Placement(null, List.of(), List.of(), 1, List.of());

  private static final String NO_OTHER =
      "What to run before or after is null. Pass a system, its name, or a group.";

  /** Returns a copy with an order number. */
  public Placement at(int number) {
    return new Placement(number, before, after, period, conditions);
  }

  /** Returns a copy that runs before one more. */
  public Placement before(Object other) {
    return new Placement(
        order, plus(before, requireNonNull(other, NO_OTHER)), after, period, conditions);
  }

  /** Returns a copy that runs after one more. */
  public Placement after(Object other) {
    return new Placement(
        order, before, plus(after, requireNonNull(other, NO_OTHER)), period, conditions);
  }

  /** Returns a copy with a period. */
  public Placement every(int ticks) {
    if (ticks < 1) {
      throw new IllegalArgumentException(
          "Nothing can run every " + ticks + " ticks. Pass 1 or more.");
    }
    return new Placement(order, before, after, ticks, conditions);
  }

  /** Returns a copy with one more condition. */
  public Placement runIf(Fn condition) {
    requireNonNull(condition, "The condition is null. Pass a lambda or a method reference.");
    return new Placement(order, before, after, period, plus(conditions, condition));
  }

  static <T> List<T> plus(List<T> list, T last) {
    List<T> more = new ArrayList<>(list);
    more.add(last);
    return List.copyOf(more);
  }
}
