package dev.furrow;

/**
 * A 3D vector of floats, to nest in components. Every method gives the same bits on every machine,
 * and all can be part of a vector loop.
 *
 * <p>Lengths come from their squares, so they are accurate from 1e-18 to 1e19.
 */
public record Vec3(float x, float y, float z) {
  /** The vector of no length. */
  public static final Vec3 ZERO = new Vec3(0, 0, 0);

  /** The unit vector along x. */
  public static final Vec3 X = new Vec3(1, 0, 0);

  /** The unit vector along y. */
  public static final Vec3 Y = new Vec3(0, 1, 0);

  /** The unit vector along z. */
  public static final Vec3 Z = new Vec3(0, 0, 1);

  /** Returns the sum. */
  public Vec3 plus(Vec3 other) {
    return new Vec3(x + other.x, y + other.y, z + other.z);
  }

  /** Returns the difference. */
  public Vec3 minus(Vec3 other) {
    return new Vec3(x - other.x, y - other.y, z - other.z);
  }

  /** Returns this scaled by a factor. */
  public Vec3 times(float factor) {
    return new Vec3(x * factor, y * factor, z * factor);
  }

  /** Returns this with each coordinate divided. */
  public Vec3 dividedBy(float divisor) {
    return new Vec3(x / divisor, y / divisor, z / divisor);
  }

  /** Returns the opposite vector. */
  public Vec3 negated() {
    // Unary minus would make -0.0, which equals() tells from 0.0.
    return new Vec3(0 - x, 0 - y, 0 - z);
  }

  /** Returns the dot product. */
  public float dot(Vec3 other) {
    return x * other.x + y * other.y + z * other.z;
  }

  /** Returns the cross product: {@code X.cross(Y)} is {@code Z}. */
  public Vec3 cross(Vec3 other) {
    return new Vec3(
        y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
  }

  /** Returns the length. */
  public float length() {
    return (float) Math.sqrt(lengthSquared());
  }

  /** Returns the square of the length, which needs no root. */
  public float lengthSquared() {
    return dot(this);
  }

  /** Returns the distance to another point. */
  public float distance(Vec3 other) {
    return minus(other).length();
  }

  /** Returns the square of the distance to another point. */
  public float distanceSquared(Vec3 other) {
    return minus(other).lengthSquared();
  }

  /** Returns the unit vector in this direction, or zero if this is zero or too short to measure. */
  public Vec3 normalized() {
    // A subnormal square has too few digits to give a length of one.
    return lengthSquared() < Float.MIN_NORMAL ? new Vec3(0, 0, 0) : dividedBy(length());
  }

  /** Returns this, shortened to a length if it is longer. A negative limit counts as zero. */
  public Vec3 limited(float maxLength) {
    float limit = Math.max(maxLength, 0);
    float length = length();
    return length > limit ? times(limit / length) : this;
  }

  /** Returns the point on the line from this, at {@code t} = 0, through the other, at 1. */
  public Vec3 lerp(Vec3 other, float t) {
    // This form reaches both ends exactly.
    return times(1 - t).plus(other.times(t));
  }

  /** Returns the lesser of each coordinate. */
  public Vec3 min(Vec3 other) {
    return new Vec3(Math.min(x, other.x), Math.min(y, other.y), Math.min(z, other.z));
  }

  /** Returns the greater of each coordinate. */
  public Vec3 max(Vec3 other) {
    return new Vec3(Math.max(x, other.x), Math.max(y, other.y), Math.max(z, other.z));
  }

  /** Returns this after a bounce off a surface, whose normal must have a length of one. */
  public Vec3 reflected(Vec3 normal) {
    return minus(normal.times(2 * dot(normal)));
  }

  /** Returns this in doubles, exactly. */
  public Vec3d toDouble() {
    return new Vec3d(x, y, z);
  }
}
