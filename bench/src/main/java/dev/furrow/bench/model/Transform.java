package dev.furrow.bench.model;

/** A shift, and a rotation and scale as a complex number, in no library's terms. */
public record Transform(float x, float y, float re, float im) {
  /** Returns a hash of every bit. */
  public int bits() {
    long hash = 0;
    for (float value : new float[] {x, y, re, im}) {
      hash = Digest.mix(hash + Float.floatToIntBits(value));
    }
    return (int) hash;
  }
}
