package dev.furrow;

import dev.furrow.spi.view.Viewing;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A loop that ticks a world. By default every tick has the same step, so runs repeat bit for bit,
 * and ticks keep pace with real time.
 *
 * <p>Any thread may call any method. {@link #pause}, {@link #step} and {@link #stop} return once
 * the world is between ticks, even if the caller is interrupted, so that it may then use the world.
 * Inside a system they return at once, and take effect when the tick ends.
 */
public final class Runner implements AutoCloseable {
  /** Shared by all runners, so that the systems of two worlds cannot wait for each other. */
  private static final ScopedValue<Runner> TICKING = ScopedValue.newInstance();

  private final DoubleConsumer world;
  private final BooleanSupplier inWorld;
  private final Clock clock;

  /** Guards all below. The loop lets go of it only to tick and to wait. */
  private final ReentrantLock lock = new ReentrantLock();

  private final Condition changed = lock.newCondition();
  private final Pace pace;
  private Consumer<Runner> announce = _ -> {};
  private long clockRead;
  private volatile boolean running;
  private boolean ticking;
  private volatile boolean paused;
  private boolean stopped;
  private long stepsLeft;
  private long ticks;
  private @Nullable Throwable unreported;

  Runner(DoubleConsumer world, BooleanSupplier inWorld, double secondsATick, Clock clock) {
    this.inWorld = inWorld;
    if (!(secondsATick > 0 && secondsATick <= Float.MAX_VALUE)) {
      throw new IllegalArgumentException(
          "A runner's tick cannot last "
              + secondsATick
              + " seconds. Pass a finite step above zero, such as 1.0 / 60.");
    }
    this.world = world;
    this.clock = clock;
    this.pace = new Pace(secondsATick);
  }

  /** Returns a runner that is not yet running. */
  public static Runner of(World world, double secondsATick) {
    Viewing viewing = Viewing.of(world);
    Runner runner = new Runner(world::tick, world::isInsideSystem, secondsATick, new Clock() {});
    runner.announce = viewing::ranBy;
    return runner;
  }

  /** Sets how many of the world's seconds pass in a real one, from now on. Default: 1. */
  public Runner speed(double factor) {
    if (!(factor > 0)) {
      throw new IllegalArgumentException(
          "A runner cannot have a speed of "
              + factor
              + ". Pass a factor above zero, or call pause() or unpaced().");
    }
    change(() -> pace.setSpeed(factor));
    return this;
  }

  /** Returns the speed, which is infinite if the runner is unpaced. */
  public double speed() {
    return read(pace::speed);
  }

  /** Ticks as fast as possible, until a speed is set. */
  public Runner unpaced() {
    return speed(Double.POSITIVE_INFINITY);
  }

  /**
   * Gives each tick the real time since the last one began, times the speed if there is one. Time
   * spent paused or not running never counts. The first tick, and those of {@link #step}, keep the
   * fixed step. A stall counts as one second at most, or as four steps if that is more.
   */
  public Runner measured() {
    change(pace::measure);
    return this;
  }

  /**
   * Ticks on this thread until the runner is stopped, a tick throws, or the thread is interrupted,
   * whose flag stays set.
   *
   * @throws IllegalStateException if it is already running
   */
  public void run() {
    run(Long.MAX_VALUE);
  }

  /** Does the same for at most this many ticks. It may be called again to go on. */
  public void run(long ticks) {
    requireCount(ticks);
    change(() -> {
      begin();
      try {
        loop(ticks);
      } finally {
        end();
      }
    });
  }

  /**
   * Runs on a new thread, which keeps the JVM alive. If a tick throws, the loop ends, and the next
   * call of {@link #stop}, {@link #close}, {@link #join}, {@code run} or {@code start} throws that.
   *
   * @throws IllegalStateException if it is already running
   */
  public Runner start() {
    change(() -> {
      begin();
      try {
        Thread.ofPlatform()
            .name("furrow-runner")
            .daemon(false)
            .start(() -> change(this::loopInBackground));
      } catch (RuntimeException | Error e) {
        end();
        throw e;
      }
    });
    return this;
  }

  /** Holds the loop, now or when it starts, and drops the steps that have not begun. */
  public void pause() {
    change(() -> {
      stepsLeft = 0;
      hold();
    });
  }

  /** Lets the loop go on, without making up for the time spent paused. */
  public void resume() {
    change(() -> {
      stepsLeft = 0;
      paused = false;
    });
  }

  /** Pauses, and runs one tick. */
  public void step() {
    step(1);
  }

  /**
   * Pauses, and runs this many ticks, unpaced and with the fixed step. It runs fewer if the loop
   * ends, or is paused or resumed meanwhile. With no loop running, it ticks on this thread.
   */
  public void step(int ticks) {
    requireCount(ticks);
    change(() -> {
      stepsLeft += stopped ? 0 : ticks;
      hold();
    });
  }

  /** Ends the loop for good: a later {@code run}, {@code start} or {@code step} ticks nothing. */
  public void stop() {
    change(() -> {
      requestStop();
      if (!insideSystem()) {
        while (running || ticking) {
          changed.awaitUninterruptibly();
        }
        report();
      }
    });
  }

  /**
   * Does the same as {@link #stop}, but never waits for the tick to end, and reports no failure.
   */
  public void requestStop() {
    change(() -> {
      stopped = true;
      stepsLeft = 0;
    });
  }

  /**
   * Waits until the loop has ended.
   *
   * @throws IllegalStateException inside a system
   */
  public void join() throws InterruptedException {
    if (insideSystem()) {
      throw new IllegalStateException(
          "A system cannot wait for a runner to end. Call stop() there, and join() outside the tick.");
    }
    lock.lock();
    try {
      while (running) {
        changed.await();
      }
      report();
    } finally {
      lock.unlock();
    }
  }

  /** Stops, and leaves the world open. */
  @Override
  public void close() {
    stop();
  }

  /** Returns whether a loop has begun and not ended, paused or not. */
  public boolean isRunning() {
    return running;
  }

  /** Returns whether the runner has been paused or stepped, and not resumed since. */
  public boolean isPaused() {
    return paused;
  }

  /** Returns whether the runner has been stopped or closed. */
  public boolean isStopped() {
    return read(() -> stopped);
  }

  /** Returns how many ticks this runner has completed. */
  public long ticks() {
    return read(() -> ticks);
  }

  private void begin() {
    if (running) {
      throw new IllegalStateException(
          "This runner is already running. Call resume() if it is paused, or wait for it with join().");
    }
    report();
    running = true;
    announce.accept(this);
  }

  private void end() {
    countTime();
    running = false;
    stepsLeft = 0;
  }

  private void loopInBackground() {
    try {
      loop(Long.MAX_VALUE);
    } catch (Throwable failure) {
      unreported = failure;
    } finally {
      end();
    }
  }

  private void loop(long limit) {
    long left = limit;
    try {
      while (left > 0 && !stopped && !Thread.currentThread().isInterrupted()) {
        countTime();
        // A step() from before the loop began may still be in a tick, on its own thread.
        if (ticking || (paused && stepsLeft == 0)) {
          changed.await();
        } else if (paused) {
          tickOneStep();
          left--;
        } else if (pace.nanosUntilDue() > 0) {
          clock.sleep(changed, pace.nanosUntilDue());
        } else {
          tick(pace.take());
          left--;
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** Pauses, and sees the current tick and the steps through, unless another thread resumes. */
  private void hold() {
    paused = true;
    changed.signalAll();
    if (insideSystem()) {
      return;
    }
    while (paused && (ticking || stepsLeft > 0)) {
      if (running || ticking) {
        changed.awaitUninterruptibly();
      } else if (Thread.currentThread().isInterrupted()) {
        stepsLeft = 0;
      } else {
        tickOneStep();
      }
    }
  }

  private void tickOneStep() {
    stepsLeft--;
    tick(pace.step());
  }

  private void tick(double seconds) {
    boolean completed = false;
    ticking = true;
    lock.unlock();
    try {
      ScopedValue.where(TICKING, this).run(() -> world.accept(seconds));
      completed = true;
    } finally {
      lock.lock();
      ticking = false;
      if (completed) {
        ticks++;
      } else {
        stepsLeft = 0;
      }
      changed.signalAll();
    }
  }

  /** Throws a failure only once: try-with-resources cannot suppress an exception under itself. */
  private void report() {
    Throwable failure = unreported;
    unreported = null;
    switch (failure) {
      case null -> {}
      case RuntimeException e -> throw e;
      case Error e -> throw e;
      default -> throw new UndeclaredThrowableException(failure);
    }
  }

  /** Comes before every change of state, so that each span of time counts as what it was. */
  private void countTime() {
    long now = clock.nanos();
    if (running && !paused) {
      pace.pass(now - clockRead);
    }
    clockRead = now;
  }

  private void change(Runnable action) {
    lock.lock();
    try {
      countTime();
      action.run();
    } finally {
      changed.signalAll();
      lock.unlock();
    }
  }

  private <T> T read(Supplier<T> value) {
    lock.lock();
    try {
      return value.get();
    } finally {
      lock.unlock();
    }
  }

  private boolean insideSystem() {
    return TICKING.isBound() || inWorld.getAsBoolean();
  }

  private static void requireCount(long ticks) {
    if (ticks < 0) {
      throw new IllegalArgumentException(
          "A runner cannot run " + ticks + " ticks. Pass a number, zero or more.");
    }
  }

  /** Real time, which tests replace. */
  interface Clock {
    default long nanos() {
      return System.nanoTime();
    }

    /** May return early: the loop works out again what is due. */
    @SuppressWarnings("WaitNotInLoop")
    default void sleep(Condition wake, long nanos) throws InterruptedException {
      wake.awaitNanos(nanos);
    }
  }
}
