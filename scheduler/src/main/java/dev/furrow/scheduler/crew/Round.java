package dev.furrow.scheduler.crew;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The tasks of one round, which any thread may claim. Each thread starts at the front of its own
 * range, so that it meets the same chunks each tick and finds them in its cache. It then steals
 * from the back of the others'.
 */
final class Round {
  /** What {@link #claim} returns when no task is left. */
  static final long NONE = 0;

  /** Keeps each range on a cache line of its own. */
  private static final int PADDING = 16;

  final int job;
  final int size;
  private final int hands;

  /** For each thread, its next task in the high half and the end of its range in the low half. */
  private final AtomicLongArray ranges;

  private final AtomicInteger unfinished;

  Round(int job, int size, int hands) {
    this.job = job;
    this.size = size;
    this.hands = Math.min(hands, size);
    this.ranges = new AtomicLongArray(this.hands * PADDING);
    this.unfinished = new AtomicInteger(size);
    for (long hand = 0; hand < this.hands; hand++) {
      ranges.setPlain(
          (int) hand * PADDING, (size * hand / this.hands) << 32 | size * (hand + 1) / this.hands);
    }
  }

  static int from(long range) {
    return (int) (range >>> 32);
  }

  static int to(long range) {
    return (int) range;
  }

  /** Returns a range of at most this many tasks, which no other call returns. */
  long claim(int hand, int most) {
    for (int offset = 0; offset < hands; offset++) {
      int slot = (hand + offset) % hands * PADDING;
      for (long range = ranges.get(slot); from(range) < to(range); range = ranges.get(slot)) {
        int batch = Math.clamp((to(range) - from(range)) / 8, 1, most);
        boolean own = offset == 0;
        if (ranges.compareAndSet(slot, range, own ? range + ((long) batch << 32) : range - batch)) {
          long first = own ? from(range) : to(range) - batch;
          return first << 32 | (first + batch);
        }
      }
    }
    return NONE;
  }

  boolean hasUnclaimed() {
    for (int hand = 0; hand < hands; hand++) {
      long range = ranges.get(hand * PADDING);
      if (from(range) < to(range)) {
        return true;
      }
    }
    return false;
  }

  /** Counts a claimed range as done. Returns true for the one that is the last. */
  boolean finish(long range) {
    return unfinished.addAndGet(from(range) - to(range)) == 0;
  }
}
