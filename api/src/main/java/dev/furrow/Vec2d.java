package dev.furrow;

/**
 * A 2D vector of doubles, to nest in components. Every method gives the same bits on every machine,
 * and all but those with angles can be part of a vector loop.
 *
 * <p>Lengths come from their squares, so they are accurate from 1e-153 to 1e154.
 */
public record Vec2d(double x, double y) {
  /** The vector of no length. */
  public static final Vec2d ZERO = new Vec2d(0, 0);

  /** The unit vector along x. */
  public static final Vec2d X = new Vec2d(1, 0);

  /** The unit vector along y. */
  public static final Vec2d Y = new Vec2d(0, 1);

  /** Returns the unit vector at an angle in radians, from {@link #X} towards {@link #Y}. */
  public static Vec2d ofAngle(double radians) {
    return new Vec2d(StrictMath.cos(radians), StrictMath.sin(radians));
  }

  /** Returns the sum. */
  public Vec2d plus(Vec2d other) {
    return new Vec2d(x + other.x, y + other.y);
  }

  /** Returns the difference. */
  public Vec2d minus(Vec2d other) {
    return new Vec2d(x - other.x, y - other.y);
  }

  /** Returns this scaled by a factor. */
  public Vec2d times(double factor) {
    return new Vec2d(x * factor, y * factor);
  }

  /** Returns this with each coordinate divided. */
  public Vec2d dividedBy(double divisor) {
    return new Vec2d(x / divisor, y / divisor);
  }

  /** Returns the opposite vector. */
  public Vec2d negated() {
    // Unary minus would make -0.0, which equals() tells from 0.0.
    return new Vec2d(0 - x, 0 - y);
  }

  /** Returns the dot product. */
  public double dot(Vec2d other) {
    return x * other.x + y * other.y;
  }

  /** Returns the z of the 3D cross product: positive for {@code X.cross(Y)}. */
  public double cross(Vec2d other) {
    return x * other.y - y * other.x;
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
  public double distance(Vec2d other) {
    return minus(other).length();
  }

  /** Returns the square of the distance to another point. */
  public double distanceSquared(Vec2d other) {
    return minus(other).lengthSquared();
  }

  /** Returns the unit vector in this direction, or zero if this is zero or too short to measure. */
  public Vec2d normalized() {
    // A subnormal square has too few digits to give a length of one.
    return lengthSquared() < Double.MIN_NORMAL ? new Vec2d(0, 0) : dividedBy(length());
  }

  /** Returns this, shortened to a length if it is longer. A negative limit counts as zero. */
  public Vec2d limited(double maxLength) {
    double limit = Math.max(maxLength, 0);
    double length = length();
    return length > limit ? times(limit / length) : this;
  }

  /** Returns the point on the line from this, at {@code t} = 0, through the other, at 1. */
  public Vec2d lerp(Vec2d other, double t) {
    // This form reaches both ends exactly.
    return times(1 - t).plus(other.times(t));
  }

  /** Returns the lesser of each coordinate. */
  public Vec2d min(Vec2d other) {
    return new Vec2d(Math.min(x, other.x), Math.min(y, other.y));
  }

  /** Returns the greater of each coordinate. */
  public Vec2d max(Vec2d other) {
    return new Vec2d(Math.max(x, other.x), Math.max(y, other.y));
  }

  /** Returns this after a bounce off a surface, whose normal must have a length of one. */
  public Vec2d reflected(Vec2d normal) {
    return minus(normal.times(2 * dot(normal)));
  }

  /** Returns this after a quarter turn: {@code X.perpendicular()} is {@code Y}. */
  public Vec2d perpendicular() {
    return new Vec2d(0 - y, x);
  }

  /** Returns this turned by an angle in radians, from {@link #X} towards {@link #Y}. */
  public Vec2d rotated(double radians) {
    Vec2d turn = ofAngle(radians);
    return new Vec2d(x * turn.x - y * turn.y, x * turn.y + y * turn.x);
  }

  /** Returns the angle from {@link #X} in radians, from -π to π. That of {@link #ZERO} is 0. */
  public double angle() {
    return StrictMath.atan2(y, x);
  }

  /** Returns this rounded to floats. */
  public Vec2 toFloat() {
    return new Vec2((float) x, (float) y);
  }
}
