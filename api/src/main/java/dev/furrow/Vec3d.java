package dev.furrow;

/**
 * A 3D vector of doubles, to nest in components. Every method gives the same bits on every machine,
 * and all can be part of a vector loop.
 *
 * <p>Lengths come from their squares, so they are accurate from 1e-153 to 1e154.
 */
public record Vec3d(double x, double y, double z) {
  /** The vector of no length. */
  public static final Vec3d ZERO = new Vec3d(0, 0, 0);

  /** The unit vector along x. */
  public static final Vec3d X = new Vec3d(1, 0, 0);

  /** The unit vector along y. */
  public static final Vec3d Y = new Vec3d(0, 1, 0);

  /** The unit vector along z. */
  public static final Vec3d Z = new Vec3d(0, 0, 1);

  /** Returns the sum. */
  public Vec3d plus(Vec3d other) {
    return new Vec3d(x + other.x, y + other.y, z + other.z);
  }

  /** Returns the difference. */
  public Vec3d minus(Vec3d other) {
    return new Vec3d(x - other.x, y - other.y, z - other.z);
  }

  /** Returns this scaled by a factor. */
  public Vec3d times(double factor) {
    return new Vec3d(x * factor, y * factor, z * factor);
  }

  /** Returns this with each coordinate divided. */
  public Vec3d dividedBy(double divisor) {
    return new Vec3d(x / divisor, y / divisor, z / divisor);
  }

  /** Returns the opposite vector. */
  public Vec3d negated() {
    // Unary minus would make -0.0, which equals() tells from 0.0.
    return new Vec3d(0 - x, 0 - y, 0 - z);
  }

  /** Returns the dot product. */
  public double dot(Vec3d other) {
    return x * other.x + y * other.y + z * other.z;
  }

  /** Returns the cross product: {@code X.cross(Y)} is {@code Z}. */
  public Vec3d cross(Vec3d other) {
    return new Vec3d(
        y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
  }

  /** Returns the length. */
  public double length() {
    return Math.sqrt(lengthSquared());
  }

  /** Returns the square of the length, which needs no root. */
  public double lengthSquared() {
    return dot(this);
  }

  /** Returns the distance to another point. */
  public double distance(Vec3d other) {
    return minus(other).length();
  }

  /** Returns the square of the distance to another point. */
  public double distanceSquared(Vec3d other) {
    return minus(other).lengthSquared();
  }

  /** Returns the unit vector in this direction, or zero if this is zero or too short to measure. */
  public Vec3d normalized() {
    // A subnormal square has too few digits to give a length of one.
    return lengthSquared() < Double.MIN_NORMAL ? new Vec3d(0, 0, 0) : dividedBy(length());
  }

  /** Returns this, shortened to a length if it is longer. A negative limit counts as zero. */
  public Vec3d limited(double maxLength) {
    double limit = Math.max(maxLength, 0);
    double length = length();
    return length > limit ? times(limit / length) : this;
  }

  /** Returns the point on the line from this, at {@code t} = 0, through the other, at 1. */
  public Vec3d lerp(Vec3d other, double t) {
    // This form reaches both ends exactly.
    return times(1 - t).plus(other.times(t));
  }

  /** Returns the lesser of each coordinate. */
  public Vec3d min(Vec3d other) {
    return new Vec3d(Math.min(x, other.x), Math.min(y, other.y), Math.min(z, other.z));
  }

  /** Returns the greater of each coordinate. */
  public Vec3d max(Vec3d other) {
    return new Vec3d(Math.max(x, other.x), Math.max(y, other.y), Math.max(z, other.z));
  }

  /** Returns this after a bounce off a surface, whose normal must have a length of one. */
  public Vec3d reflected(Vec3d normal) {
    return minus(normal.times(2 * dot(normal)));
  }

  /** Returns this rounded to floats. */
  public Vec3 toFloat() {
    return new Vec3((float) x, (float) y, (float) z);
  }
}
