package dev.furrow.bench.peers;

import static dev.furrow.bench.model.Rules.AMBIENT;
import static dev.furrow.bench.model.Rules.CHURN_LIMIT;
import static dev.furrow.bench.model.Rules.COOLING;
import static dev.furrow.bench.model.Rules.DRAG;
import static dev.furrow.bench.model.Rules.GRAVITY;
import static dev.furrow.bench.model.Rules.KICK;
import static dev.furrow.bench.model.Rules.LIFESPAN;
import static dev.furrow.bench.model.Rules.RESTITUTION;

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

  static boolean expired(Position p) {
    return p.z > CHURN_LIMIT;
  }
}
