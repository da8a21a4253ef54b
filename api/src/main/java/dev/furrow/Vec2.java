package dev.furrow;

/**
 * A 2D vector of floats, to nest in components. Every method gives the same bits on every machine,
 * and all but those with angles can be part of a vector loop.
 *
 * <p>Lengths come from their squares, so they are accurate from 1e-18 to 1e19.
 */
public record Vec2(float x, float y) {
  /** The vector of no length. */
  public static final Vec2 ZERO = new Vec2(0, 0);

  /** The unit vector along x. */
  public static final Vec2 X = new Vec2(1, 0);

  /** The unit vector along y. */
  public static final Vec2 Y = new Vec2(0, 1);

  /** Returns the unit vector at an angle in radians, from {@link #X} towards {@link #Y}. */
  public static Vec2 ofAngle(float radians) {
    return new Vec2((float) StrictMath.cos(radians), (float) StrictMath.sin(radians));
  }

  /** Returns the sum. */
  public Vec2 plus(Vec2 other) {
    return new Vec2(x + other.x, y + other.y);
  }

  /** Returns the difference. */
  public Vec2 minus(Vec2 other) {
    return new Vec2(x - other.x, y - other.y);
  }

  /** Returns this scaled by a factor. */
  public Vec2 times(float factor) {
    return new Vec2(x * factor, y * factor);
  }

  /** Returns this with each coordinate divided. */
  public Vec2 dividedBy(float divisor) {
    return new Vec2(x / divisor, y / divisor);
  }

  /** Returns the opposite vector. */
  public Vec2 negated() {
    // Unary minus would make -0.0, which equals() tells from 0.0.
    return new Vec2(0 - x, 0 - y);
  }

  /** Returns the dot product. */
  public float dot(Vec2 other) {
    return x * other.x + y * other.y;
  }

  /** Returns the z of the 3D cross product: positive for {@code X.cross(Y)}. */
  public float cross(Vec2 other) {
    return x * other.y - y * other.x;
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
  public float distance(Vec2 other) {
    return minus(other).length();
  }

  /** Returns the square of the distance to another point. */
  public float distanceSquared(Vec2 other) {
    return minus(other).lengthSquared();
  }

  /** Returns the unit vector in this direction, or zero if this is zero or too short to measure. */
  public Vec2 normalized() {
    // A subnormal square has too few digits to give a length of one.
    return lengthSquared() < Float.MIN_NORMAL ? new Vec2(0, 0) : dividedBy(length());
  }

  /** Returns this, shortened to a length if it is longer. A negative limit counts as zero. */
  public Vec2 limited(float maxLength) {
    float limit = Math.max(maxLength, 0);
    float length = length();
    return length > limit ? times(limit / length) : this;
  }

  /** Returns the point on the line from this, at {@code t} = 0, through the other, at 1. */
  public Vec2 lerp(Vec2 other, float t) {
    // This form reaches both ends exactly.
    return times(1 - t).plus(other.times(t));
  }

  /** Returns the lesser of each coordinate. */
  public Vec2 min(Vec2 other) {
    return new Vec2(Math.min(x, other.x), Math.min(y, other.y));
  }

  /** Returns the greater of each coordinate. */
  public Vec2 max(Vec2 other) {
    return new Vec2(Math.max(x, other.x), Math.max(y, other.y));
  }

  /** Returns this after a bounce off a surface, whose normal must have a length of one. */
  public Vec2 reflected(Vec2 normal) {
    return minus(normal.times(2 * dot(normal)));
  }

  /** Returns this after a quarter turn: {@code X.perpendicular()} is {@code Y}. */
  public Vec2 perpendicular() {
    return new Vec2(0 - y, x);
  }

  /** Returns this turned by an angle in radians, from {@link #X} towards {@link #Y}. */
  public Vec2 rotated(float radians) {
    Vec2 turn = ofAngle(radians);
    return new Vec2(x * turn.x - y * turn.y, x * turn.y + y * turn.x);
  }

  /** Returns the angle from {@link #X} in radians, from -π to π. That of {@link #ZERO} is 0. */
  public float angle() {
    return (float) StrictMath.atan2(y, x);
  }

  /** Returns this in doubles, exactly. */
  public Vec2d toDouble() {
    return new Vec2d(x, y);
  }
}
