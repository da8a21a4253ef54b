package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Digest;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/** Disables a component on each entity, then enables it on each. The figure is for the pair. */
public class Toggle extends HeatOperation {
  @Override
  void open() {
    super.open();
    population.addHeat();
  }

  @Benchmark
  public void run() {
    population.disableHeat();
    population.enableHeat();
  }

  @Override
  void rehearse(List<Object> results) {
    population.disableHeat();
    results.add(Digest.of(population));
    population.enableHeat();
    results.add(Digest.of(population));
  }
}
