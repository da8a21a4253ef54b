package dev.furrow.scheduler.crew;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs on the calling thread and on helpers from a pool. A job begins as soon as those before
 * it have ended, on whichever thread ended the last. One thread at a time may call it.
 *
 * <p>The caller can do all the work itself, and waits only for tasks that have begun. So a pool
 * that is busy, or refuses, costs only time.
 */
@SuppressWarnings("ReferenceEquality") // A new array of rounds is the signal.
public final class Crew {
  /** About what it takes to wake a thread, and so the least work to give one. */
  public static final long NANOS_A_THREAD = 50_000;

  private static final Round[] NO_ROUNDS = {};

  /** A helper's last task ends soon, and parking would cost the caller more than that. */
  private static final long CALLER_SPIN_NANOS = 200_000;

  private final Executor pool;
  private final long helperSpinNanos;

  /** For each hand, 1 from when a helper is asked for until it leaves. */
  private final AtomicIntegerArray taken;

  /** Guards the fields below, and every call on a job but {@code run}. */
  private final Object lock = new Object();

  private List<? extends Job> jobs = List.of();
  private int[] waitingFor = {};
  private int ranges;
  private @Nullable Throwable failure;

  /** Once no more rounds can be opened, how many of the open ones have yet to end. */
  private int draining;

  /** The rounds that have unfinished tasks. Each change makes a new array. */
  private volatile Round[] open = NO_ROUNDS;

  /** How many hands may work. */
  private volatile int hands;

  private volatile @Nullable Thread parked;

  public Crew(Executor pool, int threads) {
    this(pool, threads, NANOS_A_THREAD);
  }

  /**
   * @param helperSpinNanos how long a helper with nothing to do looks for more before it leaves
   */
  public Crew(Executor pool, int threads, long helperSpinNanos) {
    this.pool = pool;
    this.helperSpinNanos = helperSpinNanos;
    this.taken = new AtomicIntegerArray(threads);
  }

  /** Runs jobs on the calling thread. */
  public static void runAlone(List<? extends Job> jobs) {
    for (int i = 0; i < jobs.size(); i++) {
      Job job = jobs.get(i);
      job.begin();
      for (int tasks = job.nextRound(); tasks > 0; tasks = job.nextRound()) {
        job.run(0, tasks, 0);
      }
      job.end();
    }
  }

  /**
   * Runs jobs on up to this many threads. If a call on one throws, so does this, once all have
   * ended.
   */
  public void run(List<? extends Job> jobs, int hands) {
    start(jobs, hands, hands);
    finish();
  }

  /**
   * Does the same for jobs of unknown length: helpers come only if they last, and if it may call
   * them.
   */
  public void probe(List<? extends Job> jobs, int hands, BooleanSupplier mayShare) {
    long start = System.nanoTime();
    start(jobs, 1, hands);
    for (int most = 1; System.nanoTime() - start < NANOS_A_THREAD && workOnce(open, 0, most); ) {
      most = Math.min(most * 2, 1 << 20);
    }
    if (open.length > 0 && mayShare.getAsBoolean()) {
      this.hands = hands;
      callHelpers();
    }
    finish();
  }

  private void start(List<? extends Job> jobs, int hands, int ranges) {
    synchronized (lock) {
      this.jobs = jobs;
      this.hands = hands;
      this.ranges = ranges;
      waitingFor = new int[jobs.size()];
      for (Job job : jobs) {
        for (int successor : job.successors()) {
          waitingFor[successor]++;
        }
      }
      Deque<Integer> ready = new ArrayDeque<>();
      for (int job = 0; job < waitingFor.length; job++) {
        if (waitingFor[job] == 0) {
          ready.add(job);
        }
      }
      advance(null, ready);
    }
    callHelpers();
  }

  private void finish() {
    for (Round[] rounds = open; rounds.length > 0; rounds = open) {
      if (!workOnce(rounds, 0, Integer.MAX_VALUE) && !awaitChange(rounds, CALLER_SPIN_NANOS)) {
        parkUntilChange(rounds);
      }
    }
    Throwable first;
    synchronized (lock) {
      first = failure;
      failure = null;
      jobs = List.of();
    }
    if (first instanceof RuntimeException e) {
      throw e;
    } else if (first != null) {
      throw (Error) first;
    }
  }

  private void help(int hand) {
    do {
      Round[] rounds;
      do {
        rounds = open;
      } while (hand < hands
          && (workOnce(rounds, hand, Integer.MAX_VALUE) || awaitChange(rounds, helperSpinNanos)));
      taken.set(hand, 0);
      // Whoever opened a round just now saw this hand as taken, and called nobody.
    } while (hand < hands && hasWork() && taken.compareAndSet(hand, 0, 1));
  }

  private boolean hasWork() {
    for (Round round : open) {
      if (round.hasUnclaimed()) {
        return true;
      }
    }
    return false;
  }

  /** Runs one batch of tasks, or returns false if none is left to claim. */
  private boolean workOnce(Round[] rounds, int hand, int most) {
    for (Round round : rounds) {
      long range = round.claim(hand, most);
      if (range != Round.NONE) {
        try {
          jobs.get(round.job).run(Round.from(range), Round.to(range), hand);
        } catch (RuntimeException | Error e) {
          fail(e);
        }
        if (round.finish(range)) {
          end(round);
          LockSupport.unpark(parked);
          callHelpers();
        }
        return true;
      }
    }
    return false;
  }

  /** If memory runs out here, the caller must still wake, and only when no task is running. */
  private void end(Round round) {
    synchronized (lock) {
      try {
        if (draining == 0) {
          advance(round, new ArrayDeque<>());
          return;
        }
      } catch (Error e) {
        fail(e);
        draining = open.length;
      }
      if (--draining == 0) {
        open = NO_ROUNDS;
      }
    }
  }

  /** Opens the round after one that is done, and those of the jobs that are ready or become so. */
  private void advance(@Nullable Round done, Deque<Integer> ready) {
    List<Round> rounds = new ArrayList<>(Arrays.asList(open));
    if (done != null) {
      rounds.remove(done);
      openNext(done.job, false, rounds, ready);
    }
    while (!ready.isEmpty()) {
      openNext(ready.removeFirst(), true, rounds, ready);
    }
    open = rounds.toArray(new Round[0]);
  }

  private void openNext(int position, boolean begins, List<Round> rounds, Deque<Integer> ready) {
    Job job = jobs.get(position);
    try {
      if (begins) {
        job.begin();
      }
      int tasks = job.nextRound();
      if (tasks > 0) {
        rounds.add(new Round(position, tasks, ranges));
        return;
      }
      job.end();
    } catch (RuntimeException | Error e) {
      fail(e);
    }
    for (int successor : job.successors()) {
      if (--waitingFor[successor] == 0) {
        ready.add(successor);
      }
    }
  }

  private void callHelpers() {
    long tasks = 0;
    for (Round round : open) {
      tasks += round.size;
    }
    for (int hand = 1; hand < Math.min(hands, tasks); hand++) {
      if (taken.get(hand) == 0 && taken.compareAndSet(hand, 0, 1)) {
        call(hand);
      }
    }
  }

  /**
   * A pool may throw although it has queued the task, so the task and the refusal race for the
   * hand.
   */
  private void call(int hand) {
    AtomicBoolean answered = new AtomicBoolean();
    try {
      pool.execute(() -> {
        if (!answered.getAndSet(true)) {
          help(hand);
        }
      });
    } catch (RuntimeException | Error _) {
      if (!answered.getAndSet(true)) {
        taken.set(hand, 0);
      }
    }
  }

  private boolean awaitChange(Round[] rounds, long nanos) {
    for (long start = System.nanoTime(); open == rounds; Thread.onSpinWait()) {
      if (System.nanoTime() - start >= nanos) {
        return false;
      }
    }
    return true;
  }

  private void parkUntilChange(Round[] rounds) {
    boolean interrupted = false;
    parked = Thread.currentThread();
    while (open == rounds) {
      LockSupport.park(this);
      interrupted |= Thread.interrupted();
    }
    parked = null;
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void fail(Throwable e) {
    synchronized (lock) {
      failure = failure != null ? failure : e;
    }
  }
}
