package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Digest;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/** Adds a component to all entities at once, then removes it. The figure is for the pair. */
public class AddRemoveBulk extends HeatOperation {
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
}
