package dev.furrow.inspector;

import dev.furrow.Runner;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Pauses and steps a world. While a {@link Runner} drives it, that does the work, so that it can
 * still be stopped and does not make up for lost time. Any other loop waits inside {@code tick()}.
 */
final class Pauses {
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  enum Order {
    PAUSE,
    STEP,
    RESUME
  }

  private final Supplier<@Nullable Runner> lastRunner;

  // This object's lock guards the rest. A runner calls in with its own held, so none is called
  // with this one held, but for its flags.
  private volatile boolean holding;
  private @Nullable Runner pausedRunner;
  private long stepsAsked;
  private long stepsBegun;
  private long stepsEnded;
  private boolean closed;

  Pauses(Supplier<@Nullable Runner> lastRunner) {
    this.lastRunner = lastRunner;
  }

  boolean isPaused() {
    Runner runner = lastRunner.get();
    return holding || (runner != null && runner.isRunning() && runner.isPaused());
  }

  /** Inside a system it returns at once. Elsewhere, a runner waits for its tick to end. */
  void pause() {
    Runner runner = holdOrFindRunner();
    if (runner != null) {
      runner.pause();
    }
  }

  void obey(Order order) throws InterruptedException {
    // A runner cannot be interrupted, and its tick may never end.
    var _ =
        Thread.startVirtualThread(
                switch (order) {
                  case PAUSE -> this::pause;
                  case STEP -> this::step;
                  case RESUME -> this::resume;
                })
            .join(PATIENCE);
  }

  /** Comes as a runner's loop begins. */
  void handTo(Runner runner) {
    synchronized (this) {
      if (!holding) {
        return;
      }
      release();
      pausedRunner = runner;
    }
    runner.pause();
  }

  /** Keeps a tick waiting, unless its thread is interrupted. Returns whether it is a step. */
  boolean awaitTurn() {
    return holding && awaitStep();
  }

  void tickEnded() {
    if (holding) {
      synchronized (this) {
        stepsEnded = stepsBegun;
        notifyAll();
      }
    }
  }

  void close() {
    Runner runner;
    synchronized (this) {
      closed = true;
      release();
      runner = pausedRunner;
      pausedRunner = null;
    }
    if (runner != null) {
      runner.resume();
    }
  }

  private synchronized boolean awaitStep() {
    try {
      while (holding && stepsBegun == stepsAsked) {
        wait();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
    stepsBegun += holding ? 1 : 0;
    return holding;
  }

  private void step() {
    Runner runner = holdOrFindRunner();
    if (runner == null) {
      stepOwnLoop();
    } else {
      // Should its loop have just ended, this keeps the runner from ticking on this thread.
      Thread.currentThread().interrupt();
      runner.step();
    }
  }

  private synchronized void stepOwnLoop() {
    long step = holding ? ++stepsAsked : 0;
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    notifyAll();
    try {
      while (holding && stepsEnded < step && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private void resume() {
    Runner runner = lastRunner.get();
    synchronized (this) {
      release();
      runner = runner != null && runner.isRunning() ? runner : pausedRunner;
      pausedRunner = null;
    }
    if (runner != null) {
      runner.resume();
    }
  }

  private synchronized @Nullable Runner holdOrFindRunner() {
    Runner runner = lastRunner.get();
    if (closed) {
      return null;
    } else if (runner == null || !runner.isRunning()) {
      holding = true;
      return null;
    }
    // One that the program paused is the program's to resume.
    pausedRunner = runner.isPaused() ? pausedRunner : runner;
    return runner;
  }

  private void release() {
    holding = false;
    stepsAsked = stepsBegun;
    notifyAll();
  }
}
