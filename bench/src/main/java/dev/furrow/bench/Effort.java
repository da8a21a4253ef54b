package dev.furrow.bench;

/**
 * How long to measure.
 *
 * @param rounds how many forks each side gets; the sides take turns
 * @param launches how many times start-up is timed
 */
record Effort(int rounds, int warmUps, int iterations, int iterationMillis, int launches) {
  static final Effort QUICK = new Effort(1, 4, 5, 150, 3);
  static final Effort FULL = new Effort(2, 4, 5, 400, 7);

  String describe() {
    return "Times are medians of %d iterations of %d ms, from %d %s a side."
        .formatted(rounds * iterations, iterationMillis, rounds, rounds == 1 ? "fork" : "forks");
  }
}
