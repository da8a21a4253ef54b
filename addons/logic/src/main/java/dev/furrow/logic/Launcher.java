package dev.furrow.logic;

import dev.furrow.Runner;
import dev.furrow.World;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A whole program: it builds a world, calls {@link #start}, ticks in real time, and closes the
 * world. The {@link Runner} is a resource, so a logic can {@link Inject} it and stop it.
 */
public abstract class Launcher {
  private static final int SECONDS_TO_CLOSE = 10;

  /** Makes a launcher that has not begun. */
  protected Launcher() {}

  /** Sets resources, schedules systems and spawns the first entities. */
  protected abstract void start(Logics logics) throws Exception;

  /** Called after the last tick, unless one threw, while every entity is still there. */
  protected void stop(Logics logics) throws Exception {}

  /** Builds the world. Default: {@link World#create()}. */
  protected World world() {
    return World.create();
  }

  /** Makes the loop. Default: sixty ticks a second. */
  protected Runner runner(World world) {
    return Runner.of(world, 1.0 / 60);
  }

  /**
   * Runs on this thread until the runner is stopped, a tick throws or the JVM is asked to exit. In
   * each case the world closes, and so every logic is destroyed. Only a logic that calls {@link
   * System#exit} prevents that, since its tick never ends: stop the runner instead. Each call has a
   * new world.
   */
  public final void launch() throws Exception {
    launch(Long.MAX_VALUE);
  }

  /** Does the same for at most this many ticks. */
  public final void launch(long ticks) throws Exception {
    CountDownLatch closed = new CountDownLatch(1);
    Thread hook = null;
    try (World world = world();
        Runner runner = runner(world)) {
      Thread ticking = Thread.currentThread();
      hook = new Thread(() -> stopAtExit(runner, ticking, closed), "furrow-launcher");
      Runtime.getRuntime().addShutdownHook(hook);
      world.setResource(runner);
      Logics logics = Logics.of(world);
      start(logics);
      runner.run(ticks);
      stop(logics);
    } finally {
      closed.countDown();
      withdraw(hook);
    }
  }

  private static void stopAtExit(Runner runner, Thread ticking, CountDownLatch closed) {
    // A logic that calls System.exit() waits for this hook, so its tick never ends.
    if (Stream.of(ticking.getStackTrace())
        .anyMatch(frame ->
            frame.getClassName().equals(Runtime.class.getName())
                && frame.getMethodName().equals("exit"))) {
      return;
    }
    Thread.ofPlatform().daemon().start(runner::stop);
    try {
      var _ = closed.await(SECONDS_TO_CLOSE, TimeUnit.SECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private static void withdraw(@Nullable Thread hook) {
    try {
      if (hook != null) {
        Runtime.getRuntime().removeShutdownHook(hook);
      }
    } catch (IllegalStateException _) {
      // The JVM is exiting, and the hook is what ended the run.
    }
  }
}
