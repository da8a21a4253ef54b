package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Digest;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/** Adds a component to each entity, then removes it from each. The figure is for the pair. */
public class AddRemove extends StoreOperation {
  @Benchmark
  public void run() {
    store.addHeat();
    store.removeHeat();
  }

  @Override
  void rehearse(List<Object> results) {
    store.addHeat();
    results.add(Digest.of(store));
    store.removeHeat();
    results.add(Digest.of(store));
  }
}
