package dev.furrow.bench.systems;

import static dev.furrow.Systems.each;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Lookup;
import dev.furrow.Rng;
import dev.furrow.Tick;
import dev.furrow.Vec2;
import dev.furrow.Vec3;
import dev.furrow.Vec3d;
import dev.furrow.World;
import java.util.List;

/** Things that hang, fly, float and orbit. */
final class Mechanics {
  private static final Vec3 GRAVITY = new Vec3(0, -9.81f, 0);
  private static final int KNOTS_PER_ROPE = 16;
  private static final float WATER_DENSITY = 1025;
  private static final Wave[] SWELL = {
    new Wave(0.8f, 0.10f, 0.02f, 1.0f),
    new Wave(0.35f, -0.12f, 0.25f, 1.65f),
    new Wave(0.1f, 0.7f, 0.5f, 2.9f)
  };

  record Motion(Vec3 position, Vec3 velocity) implements Component {}

  record Springs(Entity above, Entity below, float rest, float stiffness, float damping)
      implements Component {}

  record Wind(Vec3 velocity, float gustiness) {}

  record Shell(float drag, float restitution, float muzzleSpeed) implements Component {}

  record Shot(Motion motion, Shell shell) implements Bundle {}

  record Wave(float amplitude, float kx, float kz, float frequency) {}

  record Hull(float mass, float area, float height) implements Component {
    Hull {
      if (!(mass > 0)) {
        throw new IllegalArgumentException(
            "A hull cannot weigh " + mass + ". Pass a positive mass.");
      }
    }
  }

  record Buoy(Motion motion, Hull hull) implements Bundle {}

  record Orbit(double axis, double eccentricity, double inclination, double period)
      implements Component {}

  record Ephemeris(double meanAnomaly, Vec3d position) implements Component {}

  record Asteroid(Orbit orbit, Ephemeris ephemeris) implements Bundle {}

  private Mechanics() {}

  static List<Specimen> specimens() {
    return List.of(
        Specimen.of("rope-springs", each(Mechanics::swing), Mechanics::ropes),
        Specimen.of("ballistics", each(Mechanics::fly), Mechanics::shots),
        Specimen.of("buoyancy", each(Mechanics::bob), Mechanics::buoys),
        Specimen.of("kepler-orbit", each(Mechanics::orbit), Mechanics::asteroids));
  }

  static Motion swing(Motion knot, Springs springs, Lookup<Motion> knots, Wind wind, Tick tick) {
    Vec3 force = GRAVITY.plus(pull(knot, knots.get(springs.above()), springs));
    if (!springs.below().equals(Entity.NONE)) {
      force = force.plus(pull(knot, knots.get(springs.below()), springs));
    }
    double time = tick.number() * tick.seconds();
    float gust = 1 + wind.gustiness() * (float) Math.sin(1.3 * time + 0.2 * knot.position().x());
    force = force.plus(wind.velocity().times(gust).minus(knot.velocity()).times(0.6f));
    Vec3 velocity = knot.velocity().plus(force.times(tick.dt()));
    return new Motion(knot.position().plus(velocity.times(tick.dt())), velocity);
  }

  private static Vec3 pull(Motion self, Motion other, Springs springs) {
    Vec3 offset = other.position().minus(self.position());
    float length = offset.length();
    if (length < 1e-6f) {
      return Vec3.ZERO;
    }
    Vec3 along = offset.dividedBy(length);
    float parting = other.velocity().minus(self.velocity()).dot(along);
    return along.times(
        springs.stiffness() * (length - springs.rest()) + springs.damping() * parting);
  }

  static Motion fly(Motion motion, Shell shell, Wind wind, Tick tick, Rng rng) {
    Vec3 airflow = motion.velocity().minus(wind.velocity());
    Vec3 acceleration = GRAVITY.minus(airflow.times(shell.drag() * airflow.length()));
    Vec3 v = motion.velocity().plus(acceleration.times(tick.dt()));
    Vec3 p = motion.position().plus(v.times(tick.dt()));
    if (p.y() >= 0) {
      return new Motion(p, v);
    }
    if (v.y() > -2) {
      return launch(shell, rng);
    }
    return new Motion(new Vec3(p.x(), 0, p.z()), v.reflected(Vec3.Y).times(shell.restitution()));
  }

  private static Motion launch(Shell shell, Rng rng) {
    double elevation = Math.toRadians(rng.nextDouble(20, 70));
    double bearing = rng.nextDouble(Math.TAU);
    Vec3 direction =
        new Vec3(
            (float) (Math.cos(elevation) * Math.cos(bearing)),
            (float) Math.sin(elevation),
            (float) (Math.cos(elevation) * Math.sin(bearing)));
    return new Motion(Vec3.Y, direction.times(shell.muzzleSpeed()));
  }

  static Motion bob(Motion motion, Hull hull, Tick tick) {
    Vec3 p = motion.position();
    double time = tick.number() * tick.seconds();
    float surface = 0;
    for (Wave wave : SWELL) {
      surface +=
          wave.amplitude()
              * (float) Math.sin(wave.kx() * p.x() + wave.kz() * p.z() - wave.frequency() * time);
    }
    float draught = Math.clamp(surface - p.y(), 0f, hull.height());
    float lift = -GRAVITY.y() * WATER_DENSITY * hull.area() * draught / hull.mass();
    float drag = draught > 0 ? 1.5f : 0.05f;
    float rise = motion.velocity().y();
    rise += (lift + GRAVITY.y() - drag * rise) * tick.dt();
    return new Motion(new Vec3(p.x(), p.y() + rise * tick.dt(), p.z()), new Vec3(0, rise, 0));
  }

  /** Solves Kepler's equation by Newton's method. */
  static Ephemeris orbit(Ephemeris now, Orbit orbit, Tick tick) {
    double mean = (now.meanAnomaly() + Math.TAU * tick.seconds() / orbit.period()) % Math.TAU;
    double e = orbit.eccentricity();
    double anomaly = e < 0.8 ? mean : Math.PI;
    for (int i = 0; i < 10; i++) {
      double step = (anomaly - e * Math.sin(anomaly) - mean) / (1 - e * Math.cos(anomaly));
      anomaly -= step;
      if (Math.abs(step) < 1e-9) {
        break;
      }
    }
    double x = orbit.axis() * (Math.cos(anomaly) - e);
    double y = orbit.axis() * Math.sqrt(1 - e * e) * Math.sin(anomaly);
    return new Ephemeris(
        mean, new Vec3d(x, y * Math.cos(orbit.inclination()), y * Math.sin(orbit.inclination())));
  }

  private static void ropes(World world, int n) {
    Rng rng = world.rng();
    world.setResource(new Wind(new Vec3(4, 0, 1.5f), 0.8f));
    for (int made = 0; made < n; made += KNOTS_PER_ROPE) {
      Vec3 top = Maths.inCube(rng, 50);
      float rest = rng.nextFloat(0.3f, 0.6f);
      float stiffness = rng.nextFloat(600, 1500);
      // The first knot has no springs, so it stays put as the anchor.
      Entities rope =
          world.spawn(
              KNOTS_PER_ROPE + 1, i -> new Motion(top.minus(Vec3.Y.times(i * rest)), Vec3.ZERO));
      for (int i = 1; i <= KNOTS_PER_ROPE; i++) {
        Entity below = i < KNOTS_PER_ROPE ? rope.get(i + 1) : Entity.NONE;
        world.set(rope.get(i), new Springs(rope.get(i - 1), below, rest, stiffness, 4));
      }
    }
  }

  private static void shots(World world, int n) {
    Rng rng = world.rng();
    world.setResource(new Wind(new Vec3(3, 0, -2), 0));
    world.spawn(
        n,
        _ -> {
          Shell shell =
              new Shell(
                  rng.nextFloat(0.001f, 0.01f), rng.nextFloat(0.2f, 0.6f), rng.nextFloat(15, 60));
          return new Shot(launch(shell, rng), shell);
        });
  }

  private static void buoys(World world, int n) {
    Rng rng = world.rng();
    world.spawn(
        n,
        _ -> {
          Vec2 spot = Maths.inSquare(rng, 500);
          float area = rng.nextFloat(0.5f, 4);
          float height = rng.nextFloat(0.5f, 2);
          Hull hull = new Hull(area * height * rng.nextFloat(200, 800), area, height);
          return new Buoy(new Motion(new Vec3(spot.x(), 0, spot.y()), Vec3.ZERO), hull);
        });
  }

  private static void asteroids(World world, int n) {
    Rng rng = world.rng();
    world.spawn(
        n,
        _ -> {
          double axis = rng.nextDouble(1.5, 5);
          double eccentricity = rng.chance(0.05) ? rng.nextDouble(0.6, 0.95) : rng.nextDouble(0.3);
          Orbit orbit =
              new Orbit(axis, eccentricity, rng.nextGaussian(0, 0.15), 10 * axis * Math.sqrt(axis));
          return new Asteroid(
              orbit, new Ephemeris(rng.nextDouble(Math.TAU), new Vec3d(axis, 0, 0)));
        });
  }
}
