package dev.furrow.scheduler;

/**
 * How long a stage takes for its weight. It decides where work runs, and never what it computes.
 */
final class Cost {
  private double latest = Double.NaN;
  private double before = Double.NaN;

  boolean isKnown() {
    return !Double.isNaN(before);
  }

  /** Takes the faster of the last two runs, so that one pause or cold start does not count. */
  double nanos(long weight) {
    return Math.min(latest, before) * (double) weight;
  }

  void record(long nanos, long weight) {
    if (weight > 0) {
      before = latest;
      latest = (double) nanos / (double) weight;
    }
  }
}
