package dev.furrow;

/**
 * Works out when a {@link Runner}'s next tick is due, and its step, from the real time that it is
 * told has passed. Only the thread that holds the runner's lock may call it.
 */
final class Pace {
  private static final int CATCH_UP_TICKS = 4;

  /** A sleep may overrun by several very short ticks, and that is not a stall. */
  private static final double CATCH_UP_NANOS = 2e6;

  /** Or a slow model would be given ever longer steps, each of which takes longer to simulate. */
  private static final double LONGEST_MEASURED_SECONDS = 1;

  private final double step;
  private double speed = 1;
  private boolean measured;
  private boolean begun;

  /** Ticks earned and not yet run. The fraction carries over, so lateness does not add up. */
  private double owed = 1;

  private double nanosSinceTick;

  Pace(double step) {
    this.step = step;
  }

  double step() {
    return step;
  }

  double speed() {
    return speed;
  }

  void setSpeed(double speed) {
    if (begun && periodNanos() == 0) {
      // An unpaced loop is always due, which is no debt to carry into a paced one.
      owed = 0;
    }
    this.speed = speed;
  }

  void measure() {
    measured = true;
  }

  void pass(long nanos) {
    double period = periodNanos();
    nanosSinceTick += Double.isInfinite(speed) ? (double) nanos : nanos * speed;
    if (period == 0) {
      owed = 1;
    } else {
      owed = Math.min(owed + nanos / period, 1 + Math.max(CATCH_UP_TICKS, CATCH_UP_NANOS / period));
    }
  }

  long nanosUntilDue() {
    return owed >= 1 ? 0 : (long) Math.ceil((1 - owed) * periodNanos());
  }

  /** Counts the tick that is due as begun, and returns its step in seconds. */
  double take() {
    double seconds = measured && begun ? Math.min(nanosSinceTick / 1e9, longestMeasured()) : step;
    // One measured step stands for a whole stall, which leaves nothing to catch up.
    owed = measured && owed >= 2 ? 0 : Math.max(owed - 1, 0);
    nanosSinceTick = 0;
    begun = true;
    return seconds;
  }

  private double longestMeasured() {
    double real = LONGEST_MEASURED_SECONDS * (Double.isInfinite(speed) ? 1 : speed);
    return Math.min(Math.max(real, CATCH_UP_TICKS * step), Float.MAX_VALUE);
  }

  private double periodNanos() {
    return step * 1e9 / speed;
  }
}
