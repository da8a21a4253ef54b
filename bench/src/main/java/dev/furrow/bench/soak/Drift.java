package dev.furrow.bench.soak;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * How one gauge moved after warm-up. Each end is a median, so a passing peak counts for nothing.
 *
 * <pre>
 * | warm-up, a third | early, a sixth | a third | late, a sixth |
 * </pre>
 */
record Drift(Gauge gauge, long early, long late) {
  /** Judges each gauge of the samples, which are evenly spaced in time, and at least six. */
  static List<Drift> of(List<Map<Gauge, Long>> samples) {
    int sixth = samples.size() / 6;
    var early = samples.subList(2 * sixth, 3 * sixth);
    var late = samples.subList(samples.size() - sixth, samples.size());
    return samples.getFirst().keySet().stream()
        .sorted()
        .map(gauge -> new Drift(gauge, median(early, gauge), median(late, gauge)))
        .toList();
  }

  boolean isFlat() {
    return late - early <= gauge.allowance;
  }

  @Override
  public String toString() {
    return "%-14s %8d -> %8d  %+7d of %6d allowed  %s"
        .formatted(
            gauge.label, early, late, late - early, gauge.allowance, isFlat() ? "flat" : "GROWS");
  }

  private static long median(List<Map<Gauge, Long>> samples, Gauge gauge) {
    return samples.stream()
        .map(sample -> Objects.requireNonNull(sample.get(gauge)))
        .sorted()
        .toList()
        .get(samples.size() / 2);
  }
}
