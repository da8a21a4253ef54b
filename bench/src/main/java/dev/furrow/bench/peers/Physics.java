package dev.furrow.bench.peers;

import static dev.furrow.bench.model.Rules.AMBIENT;
import static dev.furrow.bench.model.Rules.CHURN_LIMIT;
import static dev.furrow.bench.model.Rules.COOLING;
import static dev.furrow.bench.model.Rules.DRAG;
import static dev.furrow.bench.model.Rules.FENCE;
import static dev.furrow.bench.model.Rules.FLARE;
import static dev.furrow.bench.model.Rules.FLARE_BELOW;
import static dev.furrow.bench.model.Rules.FRICTION;
import static dev.furrow.bench.model.Rules.GRAVITY;
import static dev.furrow.bench.model.Rules.KICK;
import static dev.furrow.bench.model.Rules.LIFESPAN;
import static dev.furrow.bench.model.Rules.RESTITUTION;
import static dev.furrow.bench.model.Rules.STEERING;

import dev.furrow.bench.peers.Parts.Heat;
import dev.furrow.bench.peers.Parts.Life;
import dev.furrow.bench.peers.Parts.Position;
import dev.furrow.bench.peers.Parts.Velocity;

/** Each system's work on one entity, in place. The JIT inlines these into each peer's loops. */
final class Physics {
  private Physics() {}

  static void gravity(Velocity v, float dt) {
    v.y -= GRAVITY * dt;
  }

  static void drag(Velocity v, float dt) {
    float speed = (float) Math.sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
    float kept = 1 - DRAG * dt * speed;
    v.x *= kept;
    v.y *= kept;
    v.z *= kept;
  }

  static void move(Position p, Velocity v, float dt) {
    p.x += v.x * dt;
    p.y += v.y * dt;
    p.z += v.z * dt;
  }

  /** Apart from {@link #bounce}, so that a peer fetches the velocity only when it needs it. */
  static boolean belowFloor(Position p) {
    return p.y < 0;
  }

  static void bounce(Position p, Velocity v) {
    p.y = -p.y;
    v.set(p.x > 0 ? -KICK : KICK, KICK - v.y * RESTITUTION, p.z > 0 ? -KICK : KICK);
  }

  static void age(Life life, float dt) {
    float left = life.seconds - dt;
    life.seconds = left < 0 ? left + LIFESPAN : left;
  }

  static void cool(Heat heat, float dt) {
    heat.degrees -= (heat.degrees - AMBIENT) * (COOLING * dt);
  }

  static void steer(Position p, Velocity v, float dt) {
    float pull = STEERING * dt;
    v.x -= p.x * pull;
    v.z -= p.z * pull;
  }

  static void rub(Heat heat, Velocity v, float dt) {
    heat.degrees += (v.x * v.x + v.y * v.y + v.z * v.z) * (FRICTION * dt);
  }

  static void fence(Position p) {
    p.x = fenced(p.x);
    p.z = fenced(p.z);
  }

  private static float fenced(float at) {
    return at > FENCE ? FENCE : at < -FENCE ? -FENCE : at;
  }

  /** Apart from {@link #flare}, so that a peer fetches the heat only when it needs it. */
  static boolean fading(Life life) {
    return life.seconds < FLARE_BELOW;
  }

  static void flare(Heat heat, float dt) {
    heat.degrees += FLARE * dt;
  }

  static boolean expired(Position p) {
    return p.z > CHURN_LIMIT;
  }
}
