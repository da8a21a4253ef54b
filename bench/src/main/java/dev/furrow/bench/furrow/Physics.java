package dev.furrow.bench.furrow;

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

import dev.furrow.Commands;
import dev.furrow.Entity;
import dev.furrow.Tick;
import dev.furrow.bench.furrow.Parts.Heat;
import dev.furrow.bench.furrow.Parts.Life;
import dev.furrow.bench.furrow.Parts.Particle;
import dev.furrow.bench.furrow.Parts.Position;
import dev.furrow.bench.furrow.Parts.Velocity;

/** The systems, as plain functions. */
final class Physics {
  private Physics() {}

  static Velocity gravity(Velocity v, Tick tick) {
    return new Velocity(v.x(), v.y() - GRAVITY * tick.dt(), v.z());
  }

  static Velocity drag(Velocity v, Tick tick) {
    float speed = (float) Math.sqrt(v.x() * v.x() + v.y() * v.y() + v.z() * v.z());
    float kept = 1 - DRAG * tick.dt() * speed;
    return new Velocity(v.x() * kept, v.y() * kept, v.z() * kept);
  }

  static Position move(Position p, Velocity v, Tick tick) {
    float dt = tick.dt();
    return new Position(p.x() + v.x() * dt, p.y() + v.y() * dt, p.z() + v.z() * dt);
  }

  static Particle bounce(Position p, Velocity v) {
    if (p.y() < 0) {
      return new Particle(
          new Position(p.x(), -p.y(), p.z()),
          new Velocity(
              p.x() > 0 ? -KICK : KICK, KICK - v.y() * RESTITUTION, p.z() > 0 ? -KICK : KICK));
    }
    return new Particle(p, v);
  }

  static Life age(Life life, Tick tick) {
    float left = life.seconds() - tick.dt();
    return new Life(left < 0 ? left + LIFESPAN : left);
  }

  static Heat cool(Heat heat, Tick tick) {
    return new Heat(heat.degrees() - (heat.degrees() - AMBIENT) * (COOLING * tick.dt()));
  }

  static Velocity steer(Position p, Velocity v, Tick tick) {
    float pull = STEERING * tick.dt();
    return new Velocity(v.x() - p.x() * pull, v.y(), v.z() - p.z() * pull);
  }

  static Heat rub(Heat heat, Velocity v, Tick tick) {
    float squared = v.x() * v.x() + v.y() * v.y() + v.z() * v.z();
    return new Heat(heat.degrees() + squared * (FRICTION * tick.dt()));
  }

  static Position fence(Position p) {
    return new Position(fenced(p.x()), p.y(), fenced(p.z()));
  }

  private static float fenced(float at) {
    return at > FENCE ? FENCE : at < -FENCE ? -FENCE : at;
  }

  static Heat flare(Heat heat, Life life, Tick tick) {
    return life.seconds() < FLARE_BELOW ? new Heat(heat.degrees() + FLARE * tick.dt()) : heat;
  }

  static void reap(Entity entity, Position p, Commands commands) {
    if (p.z() > CHURN_LIMIT) {
      commands.destroy(entity);
    }
  }
}
