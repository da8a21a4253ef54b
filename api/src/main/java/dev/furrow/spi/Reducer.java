package dev.furrow.spi;

import dev.furrow.Fn;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link dev.furrow.Reduction} combines its values, and where its result goes.
 *
 * @param first for {@code OWN}, the value to start from
 * @param combine for {@code OWN}, the function of two values
 * @param into makes a resource of the result; null if the result is returned
 */
public record Reducer(Kind kind, @Nullable Object first, @Nullable Fn combine, @Nullable Fn into) {
  /** Each is a method of {@link dev.furrow.Measure}. */
  public enum Kind {
    SUM,
    LONG_SUM,
    MIN,
    MAX,
    MEAN,
    COUNT,
    OWN
  }
}
