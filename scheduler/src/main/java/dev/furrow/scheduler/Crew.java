package dev.furrow.scheduler;

import dev.furrow.storage.Gate;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * Shares tasks between the calling thread and the world's own pool, which it makes on first need.
 * Only the thread that holds the world may call it.
 *
 * <p>Each thread starts at the front of its own range, so that it meets the same chunks each tick
 * and finds them in its cache. It then steals from the back of the others'.
 */
final class Crew {
  /** Keeps each range on a cache line of its own. */
  private static final int PADDING = 16;

  /** A helper's last task ends soon, and parking would cost the caller more than that. */
  private static final long SPIN_NANOS = 200_000;

  private final Gate gate;
  private final CommandQueue queue;
  private final int threads;
  private @Nullable ForkJoinPool pool;

  /** For each thread, its next task in the high half and the end of its range in the low half. */
  private AtomicLongArray ranges = new AtomicLongArray(0);

  Crew(Gate gate, CommandQueue queue, int threads) {
    this.gate = gate;
    this.queue = queue;
    this.threads = threads;
  }

  /** Runs a range of tasks, and returns the weight of those that the calling thread ran. */
  long share(StageRun run, int first, int end, int hands) {
    ForkJoinPool running = pool != null ? pool : start();
    long count = (long) end - first;
    Helper[] helpers = new Helper[hands - 1];
    for (int hand = 0; hand < hands; hand++) {
      long from = first + count * hand / hands;
      ranges.set(hand * PADDING, from << 32 | (first + count * (hand + 1) / hands));
      if (hand > 0) {
        helpers[hand - 1] = new Helper(run, queue.parallel(hand), hand, hands);
      }
    }
    try {
      for (Helper helper : helpers) {
        running.execute(helper);
      }
      return work(run, queue.parallel(0), 0, hands);
    } finally {
      awaitAll(helpers);
    }
  }

  void close() {
    if (pool != null) {
      pool.close();
    }
  }

  private long work(StageRun run, Worker worker, int hand, int hands) {
    long weight = 0;
    for (int offset = 0; offset < hands; offset++) {
      int slot = (hand + offset) % hands * PADDING;
      for (long range = ranges.get(slot); (range >>> 32) < (int) range; range = ranges.get(slot)) {
        int from = (int) (range >>> 32);
        int to = (int) range;
        int batch = Math.max(1, (to - from) / 8);
        boolean own = offset == 0;
        if (ranges.compareAndSet(slot, range, own ? range + ((long) batch << 32) : range - batch)) {
          weight += own ? run.run(from, from + batch, worker) : run.run(to - batch, to, worker);
        }
      }
    }
    return weight;
  }

  private static void awaitAll(Helper[] helpers) {
    long start = System.nanoTime();
    for (Helper helper : helpers) {
      // One that has not started is not waited for, and will do nothing.
      if (helper.claimed.getAndSet(true)) {
        while (!helper.isDone() && System.nanoTime() - start < SPIN_NANOS) {
          Thread.onSpinWait();
        }
        helper.quietlyJoin();
      }
    }
    for (Helper helper : helpers) {
      if (helper.isCompletedAbnormally()) {
        helper.join();
      }
    }
  }

  private ForkJoinPool start() {
    ForkJoinPool started = new ForkJoinPool(threads - 1, Crew::newThread, null, false);
    ranges = new AtomicLongArray(threads * PADDING);
    gate.admit(started);
    pool = started;
    return started;
  }

  private static ForkJoinWorkerThread newThread(ForkJoinPool pool) {
    ForkJoinWorkerThread thread = ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(pool);
    thread.setName("furrow-worker-" + thread.threadId());
    return thread;
  }

  @SuppressWarnings("serial")
  private final class Helper extends RecursiveAction {
    final AtomicBoolean claimed = new AtomicBoolean();
    private final StageRun run;
    private final Worker worker;
    private final int hand;
    private final int hands;

    Helper(StageRun run, Worker worker, int hand, int hands) {
      this.hand = hand;
      this.run = run;
      this.worker = worker;
      this.hands = hands;
    }

    @Override
    protected void compute() {
      if (!claimed.getAndSet(true)) {
        worker.setOpen(true);
        try {
          work(run, worker, hand, hands);
        } finally {
          worker.setOpen(false);
        }
      }
    }
  }
}
