package dev.furrow.bench.jmh;

import org.openjdk.jmh.annotations.Benchmark;

/** Destroys entities one at a time, in the order of their creation. */
public class Destroy extends OneWayOperation {
  /** Opens an empty world, as {@link #undo} fills it before every invocation. */
  @Override
  void open() {
    store = library.store(size);
  }

  @Override
  void undo() {
    store.create();
  }

  @Benchmark
  @Override
  public void run() {
    store.destroy();
  }
}
