package dev.furrow;

/**
 * A rotation in 3D, as a quaternion of floats with the real part last, to nest in components. Every
 * method gives the same bits on every machine, and all but {@link #ofAxisAngle} and {@link #slerp}
 * can be part of a vector loop.
 *
 * <p>A rotation has a length of one. Rounding wears that away over many products: {@link
 * #normalized()} restores it.
 */
public record Quat(float x, float y, float z, float w) {
  /** The rotation that changes nothing. */
  public static final Quat IDENTITY = new Quat(0, 0, 0, 1);

  // Below this angle a sine equals its argument, so slerp's weights are those of nlerp.
  private static final float SMALL_ANGLE = 1e-4f;

  /**
   * Returns the rotation by an angle in radians about an axis of any length: a positive one about Z
   * turns X towards Y. A zero axis gives no rotation.
   */
  public static Quat ofAxisAngle(Vec3 axis, float radians) {
    Vec3 unit = axis.normalized();
    float half = unit.lengthSquared() == 0 ? 0 : radians / 2;
    Vec3 part = unit.times((float) StrictMath.sin(half));
    return new Quat(part.x(), part.y(), part.z(), (float) StrictMath.cos(half));
  }

  /** Returns the rotation that does the other first, and then this. */
  public Quat times(Quat other) {
    return new Quat(
        w * other.x + x * other.w + y * other.z - z * other.y,
        w * other.y - x * other.z + y * other.w + z * other.x,
        w * other.z + x * other.y - y * other.x + z * other.w,
        w * other.w - x * other.x - y * other.y - z * other.z);
  }

  /** Returns the rotation that undoes this one. */
  public Quat conjugate() {
    // Unary minus would make -0.0, which equals() tells from 0.0.
    return new Quat(0 - x, 0 - y, 0 - z, w);
  }

  /** Returns the dot product, which is 1 or -1 for two forms of the same rotation. */
  public float dot(Quat other) {
    return x * other.x + y * other.y + z * other.z + w * other.w;
  }

  /** Returns this with a length of one, or the identity if it is zero or too short to measure. */
  public Quat normalized() {
    float squared = dot(this);
    float length = (float) Math.sqrt(squared);
    return squared < Float.MIN_NORMAL
        ? new Quat(0, 0, 0, 1)
        : new Quat(x / length, y / length, z / length, w / length);
  }

  /** Returns a vector after this rotation. */
  public Vec3 rotate(Vec3 vector) {
    Vec3 part = new Vec3(x, y, z);
    Vec3 twice = part.cross(vector).times(2);
    return vector.plus(twice.times(w)).plus(part.cross(twice));
  }

  /**
   * Returns a rotation on the shortest way from this, at {@code t} = 0, to the other, at 1. It is
   * cheaper than {@link #slerp}, and turns faster in the middle than at the ends.
   */
  public Quat nlerp(Quat other, float t) {
    return blend(1 - t, other, t);
  }

  /** Does the same as {@link #nlerp} at a constant rate of turn. */
  public Quat slerp(Quat other, float t) {
    float cosine = Math.min(Math.abs(dot(other)), 1);
    float angle = Math.max((float) StrictMath.acos(cosine), SMALL_ANGLE);
    return blend((float) StrictMath.sin((1 - t) * angle), other, (float) StrictMath.sin(t * angle));
  }

  /** Returns this in doubles, exactly. */
  public Quatd toDouble() {
    return new Quatd(x, y, z, w);
  }

  private Quat blend(float weight, Quat other, float otherWeight) {
    // A quaternion and its negation are one rotation, and the nearer of them is the shorter way.
    float signed = dot(other) < 0 ? -otherWeight : otherWeight;
    Quat sum =
        new Quat(
            x * weight + other.x * signed,
            y * weight + other.y * signed,
            z * weight + other.z * signed,
            w * weight + other.w * signed);
    return sum.normalized();
  }
}
