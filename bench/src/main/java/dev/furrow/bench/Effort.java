package dev.furrow.bench;

import java.util.List;
import java.util.stream.IntStream;

/**
 * How long to measure.
 *
 * @param rounds how many forks each side gets; the sides take turns
 * @param launches how many times start-up is timed
 */
record Effort(int rounds, int warmUps, int iterations, int iterationMillis, int launches) {
  static final Effort QUICK = new Effort(1, 4, 5, 150, 3);
  static final Effort FULL = new Effort(2, 4, 5, 400, 7);

  /** For a workload with dozens of rows. */
  static final Effort BRIEF = new Effort(1, 4, 5, 100, 3);

  /** Each row takes two forks, so only a few fit in a quick run's minute. */
  private static final int QUICK_ROWS = 5;

  /** Returns all of the rows, or in a quick run a few that are evenly spread. */
  <T> List<T> sample(List<T> rows) {
    int count = equals(QUICK) ? Math.min(QUICK_ROWS, rows.size()) : rows.size();
    return IntStream.range(0, count).mapToObj(i -> rows.get(i * rows.size() / count)).toList();
  }

  String describe() {
    return "Times are medians of %d iterations of %d ms, from %d %s a side."
        .formatted(rounds * iterations, iterationMillis, rounds, rounds == 1 ? "fork" : "forks");
  }
}
