package dev.furrow.spi.view;

import static java.util.Objects.requireNonNull;

import dev.furrow.Runner;
import dev.furrow.Subscription;
import dev.furrow.World;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lets other threads look at a world without ever getting in its way. Any thread may call it. */
public interface Viewing {
  /**
   * Returns a world's.
   *
   * @throws IllegalStateException if it is closed
   */
  static Viewing of(World world) {
    return ((Source) requireNonNull(world, "The world is null. Pass one from World.create()."))
        .viewing();
  }

  /**
   * Passes on the view, if no thread is in a tick or a change, and returns whether it did. Until
   * the reader returns, calls that would change the world wait. It must keep nothing of the view.
   */
  boolean tryRead(Consumer<WorldView> reader);

  /** Returns how many threads may share a tick. */
  int hands();

  /** Tells a follower of each tick, until that is cancelled. */
  Subscription follow(Follower follower);

  /** Says that a runner's loop is beginning. */
  void ranBy(Runner runner);

  /** Returns the runner whose loop began last, if any. */
  @Nullable Runner runner();

  /** Offers a past, for as long as something else holds it, or until that is cancelled. */
  Subscription offer(Past past);

  /** Returns the latest that is on offer, if any. */
  @Nullable Past past();

  /** What the engine's worlds are. */
  interface Source {
    /** Does the same as {@link Viewing#of}. */
    Viewing viewing();
  }

  /** Hears of a world's life, on the thread that drives it, while nothing holds the world. */
  interface Follower {
    /** May keep the tick waiting. Returns whether to call {@link #afterTick}. */
    boolean beforeTick();

    /** Comes if the tick completed. */
    void afterTick(long tick, long nanos, long entities);

    /** See {@link Viewing#ranBy}. */
    void ranBy(Runner runner);

    /** Comes once the world has closed. */
    void closed();
  }
}
