package dev.furrow.app;

import dev.furrow.Runner;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One start of an app, until it has ended. Any thread may cancel it. */
final class Run {
  private static final ScopedValue<Run> INSIDE = ScopedValue.newInstance();

  final App app;
  final AppPlan plan;
  final List<Realm> realms;
  final Turns turns = new Turns(this);

  /** What ticks, tasks and the teardown threw. */
  final Failures failures = new Failures();

  private final List<Thread> watchers = new CopyOnWriteArrayList<>();
  private final CountDownLatch cancelled = new CountDownLatch(1);
  private volatile Stage stage = Stage.END_PREVIOUS;
  private volatile boolean started;
  private volatile boolean ended;
  private @Nullable StartException failure;
  private boolean settled;

  /** Whether a wait cleared the starting thread's flag. */
  private volatile boolean interrupted;

  Run(App app, AppPlan plan) {
    this.app = app;
    this.plan = plan;
    this.realms = plan.worlds().stream().map(world -> new Realm(this, world)).toList();
  }

  /** Returns the run whose start, task or teardown this thread is in. */
  static Optional<Run> inside(App app) {
    return INSIDE.isBound() && INSIDE.get().app.equals(app)
        ? Optional.of(INSIDE.get())
        : Optional.empty();
  }

  /** Returns whether this thread is in a run that has an authoring. */
  static boolean isInside(Authoring authoring) {
    return INSIDE.isBound()
        && INSIDE.get().realms.stream().anyMatch(realm -> realm.authoring.equals(authoring));
  }

  void within(Runnable code) {
    ScopedValue.where(INSIDE, this).run(code);
  }

  boolean isInSystem() {
    return realms.stream().anyMatch(Realm::isInSystem);
  }

  boolean hasStarted() {
    return started;
  }

  boolean hasEnded() {
    return ended;
  }

  boolean isCancelled() {
    return cancelled.getCount() == 0;
  }

  void throwIfCancelled() {
    if (isCancelled()) {
      throw new CancellationException("The app's lifetime was cancelled.");
    }
  }

  /** Returns false if the start is not to go on. */
  boolean enter(Stage next) {
    noticeInterrupt();
    if (!isCancelled()) {
      stage = next;
    }
    return !isCancelled();
  }

  /** Takes one step of the start, unless that is cancelled. */
  void attempt(@Nullable String feature, Failures.Step step) {
    if (isCancelled()) {
      return;
    }
    try {
      step.run();
      noticeInterrupt();
      throwIfCancelled();
    } catch (Throwable cause) {
      interrupted |= cause instanceof InterruptedException;
      fail(feature, cause);
    }
  }

  void interrupt() {
    interrupted = true;
    cancel();
  }

  /** Keeps a failure for {@code start} or {@code stop} to throw, and cancels. */
  void fail(@Nullable String feature, Throwable cause) {
    synchronized (this) {
      if (!settled && failure == null) {
        failure = new StartException(stage, feature, cause);
      } else if (!(cause instanceof CancellationException)) {
        failures.add(cause);
      }
    }
    cancel();
  }

  void cancel() {
    cancelled.countDown();
    turns.wake();
    realms.forEach(realm -> realm.lifetime.interruptTasks());
    realms.forEach(realm -> realm.ifHasRunner(Runner::requestStop));
  }

  /** Ends the start, and returns its failure if it has one. */
  synchronized @Nullable StartException settle() {
    settled = true;
    if (failure == null && isCancelled()) {
      failure = new StartException(stage, null, new CancellationException());
    }
    started = failure == null;
    return failure;
  }

  void rollBack(StartException cause) {
    failures.attempt(this::tearDown);
    failures.moveTo(cause);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Cancels the run when a runner fails.
   *
   * @param isAwaited whether a caller waits for the end, which any runner's stop is too
   */
  void watchRunners(boolean isAwaited) {
    for (Realm realm : realms) {
      watchers.add(Thread.startVirtualThread(() -> watch(realm, isAwaited)));
    }
  }

  private void watch(Realm realm, boolean isAwaited) {
    Runner runner = realm.runner();
    try {
      runner.join();
    } catch (Throwable failure) {
      failures.add(failure);
      if (!isAwaited && !isCancelled()) {
        System.getLogger(App.class.getName())
            .log(System.Logger.Level.ERROR, "A tick failed, so the app is ending.", failure);
      }
      cancel();
    }
    // A loop that ended unstopped has failed, and another thread may have been told why.
    if (isAwaited || !runner.isStopped()) {
      cancel();
    }
  }

  /** Waits until the run is cancelled. */
  void awaitEnd() {
    try {
      cancelled.await();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** Releases everything, and then throws what failed. */
  void end() {
    tearDown();
    failures.report();
  }

  /** Throws, and releases nothing, if another thread is ticking a world by hand. */
  private void tearDown() {
    cancel();
    realms.forEach(realm -> failures.attempt(() -> realm.ifHasRunner(Runner::stop)));
    realms.forEach(Realm::checkIdle);
    // Users' clean-up must be able to block.
    boolean wasInterrupted = Thread.interrupted();
    watchers.forEach(watcher -> failures.attempt(watcher::join));
    within(() -> {
      for (Consumer<Realm> step : Realm.TEARDOWN) {
        realms.reversed().forEach(realm -> failures.attempt(() -> step.accept(realm)));
      }
    });
    ended = true;
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void noticeInterrupt() {
    if (Thread.interrupted()) {
      interrupt();
    }
  }
}
