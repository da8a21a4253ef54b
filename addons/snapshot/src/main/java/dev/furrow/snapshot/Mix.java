package dev.furrow.snapshot;

/** The steps of a 64-bit hash that is the same in every process. It is not cryptographic. */
final class Mix {
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private Mix() {}

  /** Takes in one word. With either argument fixed, no two values of the other give one result. */
  static long step(long hash, long word) {
    long mixed = (hash ^ word) * GOLDEN;
    mixed = (mixed ^ mixed >>> 32) * GOLDEN;
    return mixed ^ mixed >>> 29;
  }

  /** Makes a hash fit to be added to others, where their order must not count. */
  static long finish(long hash) {
    return step(hash, GOLDEN);
  }

  static long text(String text) {
    long hash = finish(text.length());
    for (int i = 0; i < text.length(); i++) {
      hash = step(hash, text.charAt(i));
    }
    return hash;
  }
}
