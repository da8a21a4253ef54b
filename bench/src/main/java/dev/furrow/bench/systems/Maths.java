package dev.furrow.bench.systems;

import dev.furrow.Rng;
import dev.furrow.Vec2;
import dev.furrow.Vec3;

/** The small helpers that the topics share. */
final class Maths {
  static final float PI = (float) Math.PI;
  static final float TAU = (float) Math.TAU;

  private Maths() {}

  static float lerp(float from, float to, float t) {
    return from + (to - from) * t;
  }

  static float smoothstep(float from, float to, float value) {
    float t = Math.clamp((value - from) / (to - from), 0f, 1f);
    return t * t * (3 - 2 * t);
  }

  /** Returns the same direction, from -π to π. */
  static float wrapAngle(float radians) {
    while (radians > PI) {
      radians -= TAU;
    }
    while (radians < -PI) {
      radians += TAU;
    }
    return radians;
  }

  static Vec2 inSquare(Rng rng, float half) {
    return new Vec2(rng.nextFloat(-half, half), rng.nextFloat(-half, half));
  }

  static Vec3 inCube(Rng rng, float half) {
    return new Vec3(
        rng.nextFloat(-half, half), rng.nextFloat(-half, half), rng.nextFloat(-half, half));
  }

  static <T> T pick(Rng rng, T[] choices) {
    return choices[rng.nextInt(choices.length)];
  }
}
