package dev.furrow.bench.model;

/**
 * The constants that all sides share.
 *
 * <p>A benchmark runs for any number of ticks, so no value may decay towards zero, where denormal
 * arithmetic is slow. The floor relaunches a particle towards the middle, life starts again when it
 * runs out, and heat settles at an ambient level above zero.
 */
public final class Rules {
  public static final float DT = 1f / 60;

  // A new entity is at (index, Y, 0). Its values are cheap, as making them is timed in creation.
  public static final float Y = 1;
  public static final float VY = 2;
  public static final float VZ = 3;

  public static final float GRAVITY = 9.81f;
  public static final float DRAG = 0.05f;
  public static final float RESTITUTION = 0.5f;
  public static final float KICK = 2;
  public static final float LIFESPAN = 2;
  public static final float COOLING = 0.1f;
  public static final float AMBIENT = 20;
  public static final float HOT = 1000;

  public static final float STEERING = 0.5f;
  public static final float FRICTION = 0.25f;
  public static final float FENCE = 3;
  public static final float FLARE_BELOW = 0.25f;
  public static final float FLARE = 40;

  /** How many times a tick of many systems goes through its ten kinds. */
  public static final int ROUNDS = 10;

  /** How many ticks an entity lives under churn. */
  public static final int CHURN_TICKS = 100;

  /** The z past which it dies: half a step short, so that rounding cannot change the tick. */
  public static final float CHURN_LIMIT = (CHURN_TICKS - 0.5f) * VZ * DT;

  /** How many entities a growing world gains each tick. */
  public static final int BIRTHS = 100;

  private Rules() {}

  /** Returns a new entity's speed along x. */
  public static float vx(int index) {
    return 1 + (index & 7);
  }
}
