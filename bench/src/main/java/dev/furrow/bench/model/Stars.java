package dev.furrow.bench.model;

import java.util.SplittableRandom;

/** The cluster that all sides of {@code nbody} start from. The gravitational constant is 1. */
public final class Stars {
  public static final double DT = 0.01;

  /** Added to each squared distance, so that a close pass flings nothing out. */
  public static final double SOFTENING = 0.01;

  /** One body's state, in no library's terms. */
  public record Star(double x, double y, double z, double vx, double vy, double vz, double mass) {}

  private Stars() {}

  /** Returns one of a cluster's bodies. Masses differ, so that no side can leave them out. */
  public static Star star(int index, int size) {
    var random = new SplittableRandom(index);
    return new Star(
        random.nextDouble(-1, 1),
        random.nextDouble(-1, 1),
        random.nextDouble(-1, 1),
        random.nextDouble(-0.5, 0.5),
        random.nextDouble(-0.5, 0.5),
        random.nextDouble(-0.5, 0.5),
        random.nextDouble(0.5, 1.5) / size);
  }

  /** Returns how many pairs so many bodies make. */
  public static int pairs(int size) {
    return Math.toIntExact(size * (size - 1L) / 2);
  }
}
