package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Indexes;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/** Does what {@link RandomGet} does, as one batch where the library has batches. */
public class RandomGather extends StoreOperation {
  @Override
  void open() {
    super.open();
    store.choose(Indexes.shuffled(size));
  }

  @Benchmark
  public float run() {
    return store.gatherChosen();
  }

  @Override
  void rehearse(List<Object> results) {
    results.add(run());
  }
}
