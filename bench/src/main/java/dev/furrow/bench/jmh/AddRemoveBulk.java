package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Digest;
import dev.furrow.bench.model.Heatable;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/** Adds a component to all entities at once, then removes it. The figure is for the pair. */
public class AddRemoveBulk extends Operation {
  @SuppressWarnings("NullAway.Init") // JMH sets the parameters after construction.
  private Heatable population;

  @Override
  void open() {
    population = library.population(size);
    population.create();
  }

  @Benchmark
  public void run() {
    population.addHeatBulk();
    population.removeHeatBulk();
  }

  @Override
  void rehearse(List<Object> results) {
    population.addHeatBulk();
    results.add(Digest.of(population));
    population.removeHeatBulk();
    results.add(Digest.of(population));
  }

  @Override
  public void close() {
    population.close();
  }
}
