package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Digest;
import java.util.List;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;

/** An operation that must be undone, off the clock, before it can run again. */
public abstract class OneWayOperation extends StoreOperation {
  @Setup(Level.Invocation)
  public final void prepare() {
    long before = AllocationProfiler.allocated();
    undo();
    AllocationProfiler.exclude(AllocationProfiler.allocated() - before);
  }

  abstract void undo();

  public abstract void run();

  @Override
  final void rehearse(List<Object> results) {
    prepare();
    results.add(Digest.of(store));
    run();
    results.add(Digest.of(store));
  }
}
