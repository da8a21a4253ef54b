package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Digest;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/** Disables a component on each entity, then enables it on each. The figure is for the pair. */
public class Toggle extends StoreOperation {
  @Override
  void open() {
    super.open();
    store.addHeat();
  }

  @Benchmark
  public void run() {
    store.disableHeat();
    store.enableHeat();
  }

  @Override
  void rehearse(List<Object> results) {
    store.disableHeat();
    results.add(Digest.of(store));
    store.enableHeat();
    results.add(Digest.of(store));
  }
}
