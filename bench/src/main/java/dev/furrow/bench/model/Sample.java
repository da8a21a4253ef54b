package dev.furrow.bench.model;

/**
 * One entity's whole state, in no library's terms.
 *
 * @param life {@link #ABSENT} if the entity has no such component
 * @param heat the same
 * @param tags one bit for each tag that it has
 */
public record Sample(
    float x, float y, float z, float vx, float vy, float vz, float life, float heat, int tags) {
  public static final float ABSENT = Float.NaN;
  public static final int TAGS = 6;

  /** Returns whether the entity has the tag with this number. */
  public boolean hasTag(int tag) {
    return (tags >> tag & 1) != 0;
  }

  /** Returns position, velocity, life and heat, in that order. */
  public float[] values() {
    return new float[] {x, y, z, vx, vy, vz, life, heat};
  }
}
