package dev.furrow.scheduler;

import java.util.concurrent.atomic.AtomicLong;

/** How long one system takes. It decides where work runs, and never what it computes. */
final class Cost {
  /** Reading the clock around each task would slow a quick system by half. */
  private static final int RUNS_A_SAMPLE = 64;

  private static final long SLOW_TASK_NANOS = 10_000;

  private final AtomicLong running = new AtomicLong();
  private double latest = Double.NaN;
  private double before = Double.NaN;
  private long lastNanos;
  private int untimedRuns;
  private boolean skipped;

  boolean isKnown() {
    return !Double.isNaN(before);
  }

  /** Takes the faster of the last two samples, so that one pause or cold start does not count. */
  double nanos(long weight) {
    return skipped && !isKnown() ? 0 : Math.min(latest, before) * (double) weight;
  }

  /** A system that its condition has always kept from running must not count as slow. */
  void skip() {
    skipped = true;
  }

  long lastNanos() {
    return lastNanos;
  }

  /** Returns whether to time the run that is beginning. */
  boolean wantsSample(long weight) {
    return untimedRuns-- <= 0 || (weight > 0 && !isKnown());
  }

  /** Any thread may call this. */
  void add(long nanos) {
    running.addAndGet(nanos);
  }

  void endSample(long weight, long tasks) {
    lastNanos = running.getAndSet(0);
    skipped = false;
    if (weight > 0) {
      before = latest;
      latest = (double) lastNanos / (double) weight;
    }
    untimedRuns = lastNanos > SLOW_TASK_NANOS * Math.max(1, tasks) ? 0 : RUNS_A_SAMPLE - 1;
  }
}
