package dev.furrow.bench.model;

/** A count of entities, and a hash of every bit of their state that ignores their order. */
public record Digest(long count, long hash) {
  /** Digests a side's living entities. */
  public static Digest of(Side side) {
    long[] countAndHash = new long[2];
    side.forEach(sample -> {
      long hash = sample.tags();
      for (float value : sample.values()) {
        hash = mix(31 * hash + Float.floatToIntBits(value));
      }
      countAndHash[0]++;
      countAndHash[1] += hash;
    });
    return new Digest(countAndHash[0], countAndHash[1]);
  }

  /** Digests one number for each entity. Each is hashed with its index. */
  public static Digest of(int[] values) {
    long hash = 0;
    for (int i = 0; i < values.length; i++) {
      hash += mix(mix(i) + values[i]);
    }
    return new Digest(values.length, hash);
  }

  /** Spreads each bit of the input over the whole result. */
  static long mix(long bits) {
    long mixed = bits * 0x9E37_79B9_7F4A_7C15L;
    mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8_FEB8_6659_FD93L;
    return mixed ^ (mixed >>> 32);
  }
}
