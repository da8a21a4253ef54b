package dev.furrow.app;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.furrow.Inbox;
import dev.furrow.Transient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What lasts as long as one world: closeables, background tasks and cancellation. It is a resource,
 * and ends first at teardown: its tasks are interrupted, and then each closeable is closed and each
 * task awaited, last first, whichever of them throw. Any thread may call it.
 */
@Transient
public final class Lifetime {
  /** Work for a thread of its own. It should end soon after it is interrupted. */
  @FunctionalInterface
  public interface Task {
    /** Does the work. */
    void run() throws Exception;
  }

  private final Realm realm;

  /** Closeables and the threads of tasks, by a number that rises. */
  private final SequencedMap<Long, Object> held = new LinkedHashMap<>();

  private final List<Object> published = new ArrayList<>();
  private long added;
  private boolean interrupted;
  private boolean ended;
  private @Nullable Inbox inbox;

  Lifetime(Realm realm) {
    this.realm = realm;
  }

  /**
   * Closes something when this lifetime ends, and returns it.
   *
   * @throws CancellationException after closing it, if the lifetime has ended
   */
  public <C extends AutoCloseable> C own(C closeable) {
    requireNonNull(closeable, "The closeable is null. Pass something to close.");
    synchronized (this) {
      if (!ended) {
        held.put(added++, closeable);
        return closeable;
      }
    }
    Failures failures = new Failures();
    failures.add(new CancellationException("The lifetime has ended, so this was closed at once."));
    failures.attempt(closeable::close);
    failures.report();
    return closeable;
  }

  /**
   * Runs a task on a virtual thread. If it throws before the lifetime is cancelled, it cancels
   * that, and {@code start} or {@code stop} throws the failure.
   *
   * @throws CancellationException if the lifetime has been cancelled
   */
  public synchronized void fork(String name, Task task) {
    requireNonNull(name, "The name is null. Pass some text.");
    requireNonNull(task, WorldPlan.NO_FUNCTION);
    throwIfCancelled();
    long key = added++;
    Thread thread =
        Thread.ofVirtual().name(name).unstarted(() -> realm.run.within(() -> run(key, name, task)));
    held.put(key, thread);
    thread.start();
  }

  /** Does the same for a task that has a result. The future gets its failure too. */
  public <T extends @Nullable Object> CompletableFuture<T> compute(String name, Callable<T> task) {
    requireNonNull(task, WorldPlan.NO_FUNCTION);
    CompletableFuture<T> result = new CompletableFuture<>();
    fork(
        name,
        () -> {
          try {
            result.complete(task.call());
          } catch (Throwable failure) {
            result.completeExceptionally(failure);
          }
        });
    return result;
  }

  /**
   * Sets a resource from another thread: in a start, before the next wait ends, and afterwards at
   * the next tick. Once the lifetime is cancelled, this does nothing.
   */
  public synchronized void publish(Object resource) {
    requireNonNull(resource, "The resource is null. Pass a value.");
    if (isCancelled()) {
      return;
    }
    if (inbox != null) {
      inbox.submit(commands -> commands.setResource(resource));
    } else {
      published.add(resource);
      realm.run.turns.wake();
    }
  }

  /**
   * Asks the whole app to end: tasks are interrupted, a start rolls back, and the runners stop.
   * What a run holds is released by {@link App#stop}.
   */
  public void cancel() {
    realm.run.cancel();
  }

  /** Returns whether the app is ending, or has ended. */
  public boolean isCancelled() {
    return realm.run.isCancelled();
  }

  /** Throws {@link CancellationException} if it is, for long work that does not block. */
  public void throwIfCancelled() {
    realm.run.throwIfCancelled();
  }

  /** Sets what has been published. The caller must be the one that may change the world. */
  void deliver() {
    for (Object resource : takePublished()) {
      realm.run.attempt(null, () -> realm.world().setResource(resource));
    }
  }

  void useInbox() {
    synchronized (this) {
      inbox = realm.world().inbox();
    }
    deliver();
  }

  synchronized void interruptTasks() {
    if (!interrupted) {
      interrupted = true;
      for (Object each : held.values()) {
        if (each instanceof Thread task && !task.equals(Thread.currentThread())) {
          task.interrupt();
        }
      }
    }
  }

  void end() {
    // A task may be stuck on something that was owned before it began, so look again at the end.
    List<Thread> slow = new ArrayList<>();
    long deadline = System.nanoTime() + realm.run.plan.timeout().toNanos();
    for (Object last = takeLast(); last != null; last = takeLast()) {
      if (last instanceof AutoCloseable closeable) {
        realm.run.failures.attempt(closeable::close);
      } else if (!join((Thread) last, deadline)) {
        slow.add((Thread) last);
      }
    }
    long lastChance = System.nanoTime() + realm.run.plan.timeout().toNanos();
    slow.removeIf(task -> join(task, lastChance));
    if (!slow.isEmpty()) {
      throw new IllegalStateException(
          "The task %s is still running, although it was interrupted. Make it end when that happens."
              .formatted(slow.stream().map(Thread::getName).collect(joining(" and "))));
    }
  }

  private void run(long key, String name, Task task) {
    try {
      task.run();
    } catch (Throwable failure) {
      // An interrupt shows as many kinds of exception, such as a closed socket's.
      if (!isCancelled() || failure instanceof Error || !isInterruption(failure)) {
        realm.run.fail(
            null,
            new IllegalStateException(
                "The task " + name + " failed: " + Failures.describe(failure), failure));
      }
    } finally {
      synchronized (this) {
        if (!isCancelled()) {
          held.remove(key);
        }
      }
    }
  }

  private static boolean isInterruption(Throwable failure) {
    return Thread.currentThread().isInterrupted()
        || failure instanceof InterruptedException
        || failure instanceof CancellationException
        || failure.getCause() instanceof InterruptedException;
  }

  private synchronized List<Object> takePublished() {
    List<Object> taken = List.copyOf(published);
    published.clear();
    return taken;
  }

  private synchronized @Nullable Object takeLast() {
    ended = held.isEmpty();
    return ended ? null : requireNonNull(held.pollLastEntry()).getValue();
  }

  private static boolean join(Thread task, long deadline) {
    try {
      return task.join(Duration.ofNanos(deadline - System.nanoTime()));
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return !task.isAlive();
    }
  }
}
