package dev.furrow.bench.jmh;

import org.openjdk.jmh.annotations.Benchmark;

/** Creates entities in one call, in a world that has held as many before. */
public class CreateBulk extends OneWayOperation {
  @Override
  void undo() {
    population.destroy();
  }

  @Benchmark
  @Override
  public void run() {
    population.createBulk();
  }
}
