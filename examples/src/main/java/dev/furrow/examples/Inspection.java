package dev.furrow.examples;

import dev.furrow.Runner;
import dev.furrow.Subscription;
import dev.furrow.World;
import dev.furrow.inspector.Inspector;
import dev.furrow.snapshot.Rollback;
import dev.furrow.spi.view.Viewing;
import java.net.URI;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shows one run of an example in the inspector. Any thread may end it. */
public final class Inspection {
  /** Models that count steps have a step of 1, and would crawl in real time. */
  private static final double LONGEST_TICK = 0.1;

  private final boolean startsPaused;
  private final int history;
  private final Consumer<URI> announce;
  private volatile @Nullable Inspector inspector;
  private volatile boolean ended;
  private @Nullable Rollback ring;
  private Subscription timing = () -> {};
  private long due;
  private long tickNanos;

  /**
   * Makes one that has not begun.
   *
   * @param history how many ticks to keep, to look back at
   * @param announce is given the page's address, before the first tick
   */
  public Inspection(boolean startsPaused, int history, Consumer<URI> announce) {
    this.startsPaused = startsPaused;
    this.history = history;
    this.announce = announce;
  }

  /** Ends a run that has no last tick, paused or not. Its report is made as usual. */
  public void end() {
    ended = true;
    Inspector started = inspector;
    if (started != null) {
      started.close();
    }
  }

  void begin(World world) {
    // It is told after the inspector, which follows later, and so once any pause is over.
    timing = Viewing.of(world).follow(new Stopwatch());
    Inspector started = Inspector.startQuietly(world);
    inspector = started;
    if (startsPaused && !ended) {
      started.pause();
    }
    ring = history == 0 ? null : Rollback.of(world, history + 1);
    remember();
    announce.accept(started.url());
    due = System.nanoTime();
  }

  /**
   * Runs a tick, and returns how long it took, without any pause before it.
   *
   * @throws CancellationException if the run was ended first, which leaves the world as it was seen
   */
  long tick(World world, double seconds) {
    world.tick(seconds);
    remember();
    return tickNanos;
  }

  private void remember() {
    if (ring != null) {
      var _ = ring.capture();
    }
  }

  /** Keeps an endless run to real time, and returns whether it goes on. */
  boolean awaitTick(double seconds) {
    LockSupport.parkNanos(due - System.nanoTime());
    due = Math.max(due + (long) (Math.min(seconds, LONGEST_TICK) * 1e9), System.nanoTime());
    return !ended;
  }

  void finish() {
    end();
    timing.cancel();
    if (ring != null) {
      ring.close();
    }
  }

  private final class Stopwatch implements Viewing.Follower {
    @Override
    public boolean beforeTick() {
      if (ended) {
        throw new CancellationException();
      }
      return true;
    }

    @Override
    public void afterTick(long tick, long nanos, long entities) {
      tickNanos = nanos;
    }

    @Override
    public void ranBy(Runner runner) {}

    @Override
    public void closed() {}
  }
}
