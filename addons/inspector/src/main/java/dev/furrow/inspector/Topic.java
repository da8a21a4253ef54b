package dev.furrow.inspector;

import java.time.Duration;

/** The kinds of question. Each has a share of a running world's time, so none starves another. */
enum Topic {
  PICTURE(0.02),
  TABLE(0.01),
  ENTITY(0.005),
  OVERVIEW(0.005);

  private static final long LONGEST_REST = Duration.ofSeconds(1).toNanos();
  private static final int RESTS_A_LONG_READ = 5;

  private final double share;

  Topic(double share) {
    this.share = share;
  }

  /** Returns how long the next read waits. After a long one, the page must still be usable. */
  long restAfter(long nanos) {
    return Math.min((long) ((double) nanos / share), LONGEST_REST + RESTS_A_LONG_READ * nanos);
  }
}
