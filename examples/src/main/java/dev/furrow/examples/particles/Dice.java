package dev.furrow.examples.particles;

/**
 * Random numbers as a pure function of a key. A shared generator would hand out its numbers in the
 * order that threads happened to ask; these are the same on any thread, in any order.
 */
record Dice(long key) {
  static Dice of(long seed, long tick, long id) {
    return new Dice(mix(mix(mix(seed) + tick) + id));
  }

  /** Returns this key's nth number, spread evenly from 0 up to 1. */
  float uniform(int n) {
    return (mix(key + n) >>> 40) * 0x1p-24f;
  }

  /** Returns a number between -1 and 1, most likely near 0. It uses numbers n to n + 2. */
  float bell(int n) {
    return (uniform(n) + uniform(n + 1) + uniform(n + 2)) / 1.5f - 1;
  }

  /** One step of SplitMix64. */
  private static long mix(long value) {
    long z = value + 0x9E3779B97F4A7C15L;
    z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
    z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
    return z ^ (z >>> 31);
  }
}
