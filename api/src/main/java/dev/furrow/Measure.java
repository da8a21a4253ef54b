package dev.furrow;

import static java.util.Objects.requireNonNull;

import dev.furrow.spi.Reducer;
import dev.furrow.spi.Reducer.Kind;
import dev.furrow.spi.SystemDefinition;

/**
 * A value for each entity, from {@link Systems#measure}, that awaits a way to combine them. Numbers
 * are taken as {@code double}s unless a method says otherwise, and a {@code boolean} as 0 or 1.
 *
 * @param <V> the type of the values
 */
public final class Measure<V> {
  private final SystemDefinition definition;

  Measure(Fn function) {
    this.definition = SystemDefinition.of(SystemDefinition.Kind.MEASURE, function);
  }

  /** Adds the values. With no entities it is 0. */
  public Reduction<Double> sum() {
    return by(Kind.SUM);
  }

  /** Adds whole numbers, exactly as {@code long}s add. */
  public Reduction<Long> longSum() {
    return by(Kind.LONG_SUM);
  }

  /** Finds the least value, as {@link Math#min} does. With no entities it is positive infinity. */
  public Reduction<Double> min() {
    return by(Kind.MIN);
  }

  /**
   * Finds the greatest value, as {@link Math#max} does. With no entities it is negative infinity.
   */
  public Reduction<Double> max() {
    return by(Kind.MAX);
  }

  /** Finds the mean. With no entities it is NaN. */
  public Reduction<Double> mean() {
    return by(Kind.MEAN);
  }

  /** Counts the entities for which a {@code boolean} is true. */
  public Reduction<Long> count() {
    return by(Kind.COUNT);
  }

  /**
   * Combines the values in storage order, after {@code first}. They are grouped by chunk, so the
   * function should be associative, and it must not change its arguments.
   */
  public Reduction<V> reduce(V first, Fn.Each2<V, V, V> combine) {
    requireNonNull(first, "The first value is null. Pass the result for no entities.");
    requireNonNull(combine, "The function is null. Pass one that combines two values.");
    return new Reduction<>(definition.reducedBy(new Reducer(Kind.OWN, first, combine, null)));
  }

  private <R> Reduction<R> by(Kind kind) {
    return new Reduction<>(definition.reducedBy(new Reducer(kind, null, null, null)));
  }
}
