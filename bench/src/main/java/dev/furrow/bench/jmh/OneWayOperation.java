package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Digest;
import dev.furrow.bench.model.Population;
import java.util.List;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;

/** An operation that must be undone, off the clock, before it can run again. */
public abstract class OneWayOperation extends Operation {
  @SuppressWarnings("NullAway.Init") // JMH sets the parameters after construction.
  Population population;

  @Override
  void open() {
    population = library.population(size);
    population.create();
  }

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
    results.add(Digest.of(population));
    run();
    results.add(Digest.of(population));
  }

  @Override
  public final void close() {
    population.close();
  }
}
