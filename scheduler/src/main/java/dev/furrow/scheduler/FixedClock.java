package dev.furrow.scheduler;

import dev.furrow.Tick;

/** The time that a fixed-step group has yet to simulate. */
final class FixedClock {
  /** In steps. Without it, ten ticks of 0.1 would fall just short of a step of 1. */
  private static final double SLACK = 1e-9;

  private final double step;
  private final int maxCatchUp;

  /** In steps. */
  private double owed;

  private long taken;

  FixedClock(double step, int maxCatchUp) {
    this.step = step;
    this.maxCatchUp = maxCatchUp;
  }

  double step() {
    return step;
  }

  /** Adds time, and returns how many steps are due. Whole steps past the limit are dropped. */
  int advance(double seconds) {
    owed += seconds / step;
    double due = Math.floor(owed + SLACK);
    if (due > maxCatchUp) {
      owed = maxCatchUp + (Double.isFinite(owed) ? owed - due : 0);
    }
    return (int) Math.min(due, maxCatchUp);
  }

  Tick next() {
    return Tick.of(step, taken);
  }

  void take(int steps) {
    owed -= steps;
    taken += steps;
  }

  double owed() {
    return owed;
  }

  long taken() {
    return taken;
  }

  void set(double owed, long taken) {
    this.owed = owed;
    this.taken = taken;
  }

  double alpha() {
    return Math.clamp(owed, 0, 1);
  }
}
