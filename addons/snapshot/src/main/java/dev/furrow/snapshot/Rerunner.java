package dev.furrow.snapshot;

import dev.furrow.SystemException;
import dev.furrow.World;
import dev.furrow.spi.TickWatcher;
import dev.furrow.spi.Ticks;
import dev.furrow.spi.view.Labels;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.eclipse.collections.api.list.primitive.LongList;

/** Runs each of a world's ticks twice, for a {@link SelfTest}. It hears the first run. */
final class Rerunner implements TickWatcher, Ticks.Listener {
  /** How many traces are compared with the first. A race may not show in each. */
  private static final int TRACES = 4;

  /** Boundaries keep state of their own, so what reaches them meanwhile waits for the next tick. */
  private static final Ticks.Listener INBOX_ONLY =
      new Ticks.Listener() {
        @Override
        public boolean beforeInput(String place, boolean isDue) {
          return place.equals(Ticks.INBOX);
        }

        @Override
        public void afterInput(String place) {}
      };

  final AtomicLong passed = new AtomicLong();
  final AtomicLong skipped = new AtomicLong();
  private final Keeper keeper;
  private final Ticks ticks;
  private final Frame start = new Frame();
  private final Frame end = new Frame();
  private boolean isClosed;

  /** Whether a rerun delivers this tick's batches. If not, it starts from the state after them. */
  private boolean redelivers;

  private boolean boundaryWorked;

  Rerunner(World world) {
    this.keeper = new Keeper(world);
    try {
      this.ticks = keeper.host.watchTicks(this);
    } catch (RuntimeException e) {
      keeper.close();
      throw e;
    }
  }

  @Override
  public String name() {
    return "a self-test";
  }

  @Override
  public void tick(double seconds) {
    List<Ticks.Batch> batches = ticks.waiting();
    redelivers = SavedBatches.of(batches, keeper.shapes) != null;
    boundaryWorked = false;
    try {
      ticks.run(seconds, batches, this);
      if (boundaryWorked) {
        skipped.incrementAndGet();
      } else {
        check(seconds, redelivers ? batches : List.of());
        passed.incrementAndGet();
      }
    } finally {
      start.empty(keeper.shelf);
      end.empty(keeper.shelf);
    }
  }

  @Override
  public boolean beforeInput(String place, boolean isDue) {
    if (!place.equals(Ticks.INBOX)) {
      boundaryWorked |= isDue;
      return isDue;
    } else if (redelivers) {
      keeper.capture(start);
    }
    return true;
  }

  @Override
  public void afterInput(String place) {
    if (place.equals(Ticks.INBOX) && !redelivers) {
      keeper.capture(start);
    }
  }

  void close() {
    if (!isClosed && !keeper.host.isClosed()) {
      try (var _ =
          keeper.host.freeze("A system cannot close a self-test. Do that between ticks.")) {
        ticks.close();
      }
    }
    isClosed = true;
    keeper.close();
  }

  private void check(double seconds, List<Ticks.Batch> batches) {
    keeper.capture(end);
    LongList first = digest();
    Consumer<Ticks.Listener> rerun =
        listener -> {
          keeper.restore(start, false);
          ticks.run(seconds, batches, listener);
        };
    boolean agrees = false;
    try {
      rerun.accept(INBOX_ONLY);
      Optional<Difference> difference =
          digest().equals(first)
              ? Optional.empty()
              : Diff.between(new Snapshot(keeper, end, true), keeper.world);
      if (difference.isPresent()) {
        throw blame(rerun, difference.get());
      }
      agrees = true;
    } catch (SystemException e) {
      DivergenceException thrown =
          diverged(e.system() + " threw only when run again: " + e.getCause(), List.of(e.system()));
      thrown.initCause(e);
      throw thrown;
    } finally {

      if (!agrees) {
        keeper.restore(end, false);
      }
    }
  }

  private DivergenceException blame(Consumer<Ticks.Listener> rerun, Difference atEnd) {
    try (Trace first = new Trace(keeper)) {
      rerun.accept(first);
      for (int i = 0; i < TRACES; i++) {
        try (Trace other = new Trace(keeper)) {
          rerun.accept(other);
          Trace.Fork fork = first.forkFrom(other);
          if (fork != null) {
            return diverged(
                fork.describe() + " had two results. " + fork.difference(), fork.systems());
          }
        }
      }
    }
    List<String> writers =
        ticks.writersOf(type -> Labels.simple(type.getName()).equals(atEnd.component()));
    return diverged(
        "it had two results, but only one with each system run alone, as after a race or a first use. %s. %s"
            .formatted(
                atEnd,
                writers.isEmpty()
                    ? "No signature says that it writes that, so look at commands, edits and logics"
                    : "That is written by " + String.join(", ", writers)),
        writers);
  }

  private DivergenceException diverged(String how, List<String> systems) {
    return new DivergenceException(
        "Tick %d is not deterministic: %s. Keep state in components and resources, and take time from Tick and random numbers from Rng."
            .formatted(start.tick, how),
        start.tick,
        systems);
  }

  private LongList digest() {
    return Encoding.digest(keeper.world, ItemWriter.Purpose.COMPARE);
  }
}
