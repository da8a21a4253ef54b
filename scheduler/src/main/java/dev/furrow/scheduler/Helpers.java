package dev.furrow.scheduler;

import dev.furrow.storage.Gate;
import dev.furrow.storage.Storage;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * The user's pool, or else the world's own, which it makes on first need. Its tasks may read the
 * world.
 */
final class Helpers implements Executor {
  private final Gate gate;
  private final int threads;
  private final @Nullable Executor given;
  private @Nullable ForkJoinPool own;
  private boolean closed;

  Helpers(Gate gate, int threads, @Nullable Executor given) {
    this.gate = gate;
    this.threads = threads;
    this.given = given;
  }

  @Override
  public void execute(Runnable help) {
    (given != null ? given : own()).execute(() -> gate.help(help));
  }

  void close() {
    ForkJoinPool made;
    synchronized (this) {
      closed = true;
      made = own;
    }
    if (made != null) {
      made.close();
    }
  }

  private synchronized ForkJoinPool own() {
    if (closed) {
      throw new RejectedExecutionException();
    }
    if (own == null) {
      own = new ForkJoinPool(threads - 1, Helpers::newThread, null, false);
      Storage.CLEANER.register(this, own::shutdown);
    }
    return own;
  }

  private static ForkJoinWorkerThread newThread(ForkJoinPool pool) {
    ForkJoinWorkerThread thread = ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(pool);
    thread.setName("furrow-worker-" + thread.threadId());
    return thread;
  }
}
