package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Indexes;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/** Reads all three fields of each entity's position, by handle, in shuffled order. */
public class RandomGet extends StoreOperation {
  @Override
  void open() {
    super.open();
    store.choose(Indexes.shuffled(size));
  }

  @Benchmark
  public float run() {
    return store.readChosen();
  }

  @Override
  void rehearse(List<Object> results) {
    results.add(run());
  }
}
