package dev.furrow.stress;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;

/** A pool whose threads are a test's actors, so that jcstress places and compiles them. */
final class ActorPool implements Executor {
  private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
  private final AtomicInteger unfinished = new AtomicInteger();
  private volatile boolean closed;

  @Override
  public void execute(Runnable task) {
    unfinished.incrementAndGet();
    waiting.add(task);
  }

  /** Runs tasks until the pool is closed and empty. */
  void serve() {
    while (!closed || !waiting.isEmpty()) {
      serveOne();
    }
  }

  /** Runs a task, if one is waiting. */
  void serveOne() {
    Runnable task = waiting.poll();
    if (task == null) {
      Thread.onSpinWait();
      return;
    }
    task.run();
    unfinished.decrementAndGet();
  }

  boolean isIdle() {
    return unfinished.get() == 0;
  }

  void close() {
    closed = true;
  }
}
