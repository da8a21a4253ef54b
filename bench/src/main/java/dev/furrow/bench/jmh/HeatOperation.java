package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Heatable;

/** An operation on a full population, which the pooled side has too. */
public abstract class HeatOperation extends Operation {
  @SuppressWarnings("NullAway.Init") // JMH sets the parameters after construction.
  Heatable population;

  @Override
  void open() {
    population = library.population(size);
    population.create();
  }

  @Override
  public void close() {
    population.close();
  }
}
