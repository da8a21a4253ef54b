package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Digest;
import dev.furrow.bench.model.Indexes;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * Adds a component to a scattered half of the entities in one batch, and removes it in another. The
 * figure is for the pair, for each entity changed.
 */
public class AddRemoveBatch extends StoreOperation {
  @Override
  void open() {
    super.open();
    store.choose(Indexes.scatteredHalf(size));
  }

  @Override
  public int entities(int size) {
    return size / 2;
  }

  @Benchmark
  public void run() {
    store.addHeatToChosen();
    store.removeHeatFromChosen();
  }

  @Override
  void rehearse(List<Object> results) {
    store.addHeatToChosen();
    results.add(Digest.of(store));
    store.removeHeatFromChosen();
    results.add(Digest.of(store));
  }
}
