package dev.furrow;

import java.util.random.RandomGenerator;

/**
 * A counter-based random generator that gives the same numbers on every machine. Not for secrets,
 * and for one thread at a time.
 *
 * <p>A system that takes one is given a fresh stream for each entity, keyed by the world's seed,
 * the system's name, how often that name has run, and the entity. So the numbers do not depend on
 * threads, on storage order or on other systems. A lambda needs {@link Spec#named}.
 *
 * <p>Each method declared here makes a fixed number of draws, and so runs in SIMD loops.
 */
public final class Rng implements RandomGenerator {
  // SplitMix64's constants (Steele, Lea and Flood, 2014), and another odd one for keys.
  private static final long STEP = 0x9E37_79B9_7F4A_7C15L;
  private static final long KEY_STEP = 0xD1B5_4A32_D192_ED03L;

  private long key;
  private long counter;

  private Rng(long key) {
    this.key = key;
    this.counter = key;
  }

  /** Returns the stream of a seed. */
  public static Rng of(long seed) {
    return new Rng(mix(seed + KEY_STEP));
  }

  /**
   * Returns an independent stream, which depends only on this one's key and the given key. It does
   * not advance this one, and the same key gives the same stream again.
   */
  public Rng fork(long key) {
    return new Rng(mix(~this.key + key * KEY_STEP));
  }

  /** Does the same with an entity as the key. */
  public Rng fork(Entity key) {
    return fork(key.bits());
  }

  /** Does the same with text as the key. */
  public Rng fork(String key) {
    long hash = key.length();
    for (int i = 0; i < key.length(); i++) {
      hash = mix(hash * STEP + key.charAt(i));
    }
    return fork(hash);
  }

  /** Returns which stream this is. */
  long key() {
    return key;
  }

  /** Returns where in its stream this is. */
  long position() {
    return counter;
  }

  /** Sets those two. */
  void reset(long key, long position) {
    this.key = key;
    this.counter = position;
  }

  /** Returns {@code true} with a probability: never for 0 or less, and always for 1 or more. */
  public boolean chance(double probability) {
    return nextDouble() < probability;
  }

  @Override
  public long nextLong() {
    counter += STEP;
    return mix(counter);
  }

  @Override
  public long nextLong(long bound) {
    return nextLong(0, bound);
  }

  /** Scales 128 bits, so no result is more likely than another by over 2⁻⁶⁴ of its share. */
  @Override
  public long nextLong(long origin, long bound) {
    if (origin >= bound) {
      throw emptyRange(origin, bound);
    }
    long size = bound - origin;
    long high = nextLong();
    long fraction = high * size;
    long carried = fraction + Math.unsignedMultiplyHigh(nextLong(), size);
    int carry = carried + Long.MIN_VALUE < fraction + Long.MIN_VALUE ? 1 : 0;
    return origin + Math.unsignedMultiplyHigh(high, size) + carry;
  }

  @Override
  public int nextInt() {
    return (int) (nextLong() >>> 32);
  }

  @Override
  public int nextInt(int bound) {
    return nextInt(0, bound);
  }

  /** Scales 64 bits, so no result is more likely than another by over 2⁻³² of its share. */
  @Override
  public int nextInt(int origin, int bound) {
    if (origin >= bound) {
      throw emptyRange(origin, bound);
    }
    long size = (long) bound - origin;
    long bits = nextLong();
    return origin + (int) (((bits >>> 32) * size + (((bits & 0xFFFF_FFFFL) * size) >>> 32)) >>> 32);
  }

  @Override
  public boolean nextBoolean() {
    return nextInt() < 0;
  }

  @Override
  public float nextFloat() {
    return (nextInt() >>> 8) * 0x1p-24f;
  }

  @Override
  public float nextFloat(float bound) {
    return nextFloat(0, bound);
  }

  @Override
  public float nextFloat(float origin, float bound) {
    if (!(origin < bound && bound - origin <= Float.MAX_VALUE)) {
      throw emptyRange(origin, bound);
    }
    float value = origin + nextFloat() * (bound - origin);
    return value < bound ? value : origin;
  }

  /** Has 52 random bits, since not every CPU can turn a vector of longs into doubles. */
  @Override
  public double nextDouble() {
    return Double.longBitsToDouble(0x3FF0_0000_0000_0000L | nextLong() >>> 12) - 1;
  }

  @Override
  public double nextDouble(double bound) {
    return nextDouble(0, bound);
  }

  @Override
  public double nextDouble(double origin, double bound) {
    if (!(origin < bound && bound - origin <= Double.MAX_VALUE)) {
      throw emptyRange(origin, bound);
    }
    double value = origin + nextDouble() * (bound - origin);
    return value < bound ? value : origin;
  }

  /** Uses the Box-Muller transform. */
  @Override
  public double nextGaussian() {
    return Math.sqrt(2 * nextExponential()) * Series.sin(Math.PI * (nextDouble() - 0.5));
  }

  @Override
  public double nextGaussian(double mean, double deviation) {
    if (deviation < 0) {
      throw new IllegalArgumentException(
          "A standard deviation cannot be " + deviation + ". Pass zero or more.");
    }
    return mean + deviation * nextGaussian();
  }

  @Override
  public double nextExponential() {
    return 0 - Series.log(1 - nextDouble());
  }

  private static long mix(long bits) {
    bits = (bits ^ bits >>> 30) * 0xBF58_476D_1CE4_E5B9L;
    bits = (bits ^ bits >>> 27) * 0x94D0_49BB_1331_11EBL;
    return bits ^ bits >>> 31;
  }

  private static IllegalArgumentException emptyRange(Number origin, Number bound) {
    return new IllegalArgumentException(
        "No number can be drawn from "
            + origin
            + " up to "
            + bound
            + ". Pass a finite range whose bound is above its origin.");
  }
}
