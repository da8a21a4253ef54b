package dev.furrow;

/**
 * A rotation in 3D, as a quaternion of doubles with the real part last, to nest in components.
 * Every method gives the same bits on every machine, and all but {@link #ofAxisAngle} and {@link
 * #slerp} can be part of a vector loop.
 *
 * <p>A rotation has a length of one. Rounding wears that away over many products: {@link
 * #normalized()} restores it.
 */
public record Quatd(double x, double y, double z, double w) {
  /** The rotation that changes nothing. */
  public static final Quatd IDENTITY = new Quatd(0, 0, 0, 1);

  // Below this angle a sine equals its argument, so slerp's weights are those of nlerp.
  private static final double SMALL_ANGLE = 1e-8;

  /**
   * Returns the rotation by an angle in radians about an axis of any length: a positive one about Z
   * turns X towards Y. A zero axis gives no rotation.
   */
  public static Quatd ofAxisAngle(Vec3d axis, double radians) {
    Vec3d unit = axis.normalized();
    double half = unit.lengthSquared() == 0 ? 0 : radians / 2;
    Vec3d part = unit.times(StrictMath.sin(half));
    return new Quatd(part.x(), part.y(), part.z(), StrictMath.cos(half));
  }

  /** Returns the rotation that does the other first, and then this. */
  public Quatd times(Quatd other) {
    return new Quatd(
        w * other.x + x * other.w + y * other.z - z * other.y,
        w * other.y - x * other.z + y * other.w + z * other.x,
        w * other.z + x * other.y - y * other.x + z * other.w,
        w * other.w - x * other.x - y * other.y - z * other.z);
  }

  /** Returns the rotation that undoes this one. */
  public Quatd conjugate() {
    // Unary minus would make -0.0, which equals() tells from 0.0.
    return new Quatd(0 - x, 0 - y, 0 - z, w);
  }

  /** Returns the dot product, which is 1 or -1 for two forms of the same rotation. */
  public double dot(Quatd other) {
    return x * other.x + y * other.y + z * other.z + w * other.w;
  }

  /** Returns this with a length of one, or the identity if it is zero or too short to measure. */
  public Quatd normalized() {
    double squared = dot(this);
    double length = Math.sqrt(squared);
    return squared < Double.MIN_NORMAL
        ? new Quatd(0, 0, 0, 1)
        : new Quatd(x / length, y / length, z / length, w / length);
  }

  /** Returns a vector after this rotation. */
  public Vec3d rotate(Vec3d vector) {
    Vec3d part = new Vec3d(x, y, z);
    Vec3d twice = part.cross(vector).times(2);
    return vector.plus(twice.times(w)).plus(part.cross(twice));
  }

  /**
   * Returns a rotation on the shortest way from this, at {@code t} = 0, to the other, at 1. It is
   * cheaper than {@link #slerp}, and turns faster in the middle than at the ends.
   */
  public Quatd nlerp(Quatd other, double t) {
    return blend(1 - t, other, t);
  }

  /** Does the same as {@link #nlerp} at a constant rate of turn. */
  public Quatd slerp(Quatd other, double t) {
    double cosine = Math.min(Math.abs(dot(other)), 1);
    double angle = Math.max(StrictMath.acos(cosine), SMALL_ANGLE);
    return blend(StrictMath.sin((1 - t) * angle), other, StrictMath.sin(t * angle));
  }

  /** Returns this rounded to floats. */
  public Quat toFloat() {
    return new Quat((float) x, (float) y, (float) z, (float) w);
  }

  private Quatd blend(double weight, Quatd other, double otherWeight) {
    // A quaternion and its negation are one rotation, and the nearer of them is the shorter way.
    double signed = dot(other) < 0 ? -otherWeight : otherWeight;
    Quatd sum =
        new Quatd(
            x * weight + other.x * signed,
            y * weight + other.y * signed,
            z * weight + other.z * signed,
            w * weight + other.w * signed);
    return sum.normalized();
  }
}
