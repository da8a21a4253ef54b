package dev.furrow.bench;

import java.util.List;

/** Nanoseconds taken and heap bytes allocated, for one entity. */
record Timing(double nanos, double bytes) {
  /** Returns the median of each, which a few disturbed iterations cannot move far. */
  static Timing medianOf(List<Timing> timings) {
    return new Timing(
        median(timings.stream().map(Timing::nanos).toList()),
        median(timings.stream().map(Timing::bytes).toList()));
  }

  static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
