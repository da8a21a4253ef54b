package dev.furrow.bench.jmh;

import org.openjdk.jmh.annotations.Benchmark;

/** Destroys entities one at a time, in the order of their creation. */
public class Destroy extends OneWayOperation {
  /** Opens an empty world, as {@link #undo} fills it before every invocation. */
  @Override
  void open() {
    population = library.population(size);
  }

  @Override
  void undo() {
    population.create();
  }

  @Benchmark
  @Override
  public void run() {
    population.destroy();
  }
}
