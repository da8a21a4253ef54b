package dev.furrow.bench.jmh;

import org.openjdk.jmh.annotations.Benchmark;

/** Creates entities one at a time, in a world that has held as many before. */
public class Create extends OneWayOperation {
  @Override
  void undo() {
    population.destroy();
  }

  @Benchmark
  @Override
  public void run() {
    population.create();
  }
}
