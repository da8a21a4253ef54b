package dev.furrow.bench.model;

/** The event that every side sends. */
public record Hit(int target, float amount, float x, float y) {
  /** Returns the event at an index. Its values are cheap, as making them is timed. */
  public static Hit numbered(int i) {
    return new Hit(i, 1 + (i & 7), i & 1023, i >> 10);
  }

  /** Returns the sum of the fields, so that a reader has to load them all. */
  public double sum() {
    return (double) target + (amount + x + y);
  }
}
