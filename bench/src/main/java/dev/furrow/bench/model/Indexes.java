package dev.furrow.bench.model;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Choices of entities by index, the same on every side and in every run. */
public final class Indexes {
  private Indexes() {}

  /** Returns every index below the size, in a random order. */
  public static int[] shuffled(int size) {
    SplittableRandom random = new SplittableRandom(1);
    int[] order = new int[size];
    for (int i = 0; i < size; i++) {
      int other = random.nextInt(i + 1);
      order[i] = order[other];
      order[other] = i;
    }
    return order;
  }

  /** Returns a random half of the indexes below the size, in ascending order. */
  public static int[] scatteredHalf(int size) {
    int[] half = Arrays.copyOf(shuffled(size), size / 2);
    Arrays.sort(half);
    return half;
  }
}
