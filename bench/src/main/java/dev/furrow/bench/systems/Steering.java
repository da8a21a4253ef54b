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
import dev.furrow.World;
import java.util.List;

/** Agents that choose where to go. */
final class Steering {
  private static final float ARENA = 100;
  private static final float SLOWING_RADIUS = 8;
  private static final float CAR_LENGTH = 4.5f;
  private static final int CARS_PER_RING = 22;

  record Body(Vec2 position, Vec2 velocity) implements Component {}

  record Limits(float speed, float force) implements Component {}

  record Goal(Vec2 point) implements Component {}

  record Journey(Body body, Goal goal) implements Bundle {}

  record Traveller(Body body, Goal goal, Limits limits) implements Bundle {}

  record Wanderer(Vec2 position, float heading, float drift, float speed) implements Component {}

  record Quarry(Entity entity) implements Component {}

  record Car(float distance, float speed) implements Component {}

  record Driver(Entity leader, float desiredSpeed, float headway) implements Component {}

  record Road(float length, float acceleration, float braking, float minimumGap) {}

  private Steering() {}

  static List<Specimen> specimens() {
    return List.of(
        Specimen.of("arrive", each(Steering::arrive), Steering::travellers),
        Specimen.of("wander", each(Steering::wander), Steering::wanderers),
        Specimen.of("pursuit", each(Steering::pursue), Steering::hunters),
        Specimen.of("traffic", each(Steering::drive), Steering::ringRoads));
  }

  static Journey arrive(Body body, Goal goal, Limits limits, Tick tick, Rng rng) {
    Vec2 offset = goal.point().minus(body.position());
    float distance = offset.length();
    if (distance < 0.5f) {
      return new Journey(body, new Goal(Maths.inSquare(rng, ARENA)));
    }
    float speed = limits.speed() * Math.min(1, distance / SLOWING_RADIUS);
    return new Journey(steer(body, offset.times(speed / distance), limits, tick.dt()), goal);
  }

  static Wanderer wander(Wanderer w, Tick tick, Rng rng) {
    float drift = Math.clamp(w.drift() + rng.nextFloat(-0.3f, 0.3f), -2f, 2f);
    float heading = Maths.wrapAngle(w.heading() + drift * tick.dt());
    Vec2 next = w.position().plus(Vec2.ofAngle(heading).times(w.speed() * tick.dt()));
    return new Wanderer(new Vec2(wrap(next.x()), wrap(next.y())), heading, drift, w.speed());
  }

  static Body pursue(
      Body body, Quarry quarry, Limits limits, Lookup<Body> bodies, Tick tick, Rng rng) {
    if (!bodies.has(quarry.entity())) {
      return steer(body, Vec2.ZERO, limits, tick.dt());
    }
    Body prey = bodies.get(quarry.entity());
    float distance = body.position().distance(prey.position());
    if (distance < 1.5f) {
      return new Body(Maths.inSquare(rng, ARENA), Vec2.ZERO);
    }
    float lead = Math.min(distance / limits.speed(), 2);
    Vec2 intercept = prey.position().plus(prey.velocity().times(lead));
    Vec2 desired = intercept.minus(body.position()).normalized().times(limits.speed());
    return steer(body, desired, limits, tick.dt());
  }

  /** The intelligent driver model, with dawdling so that jams keep forming. */
  static Car drive(Car car, Driver driver, Lookup<Car> cars, Road road, Tick tick, Rng rng) {
    Car leader = cars.get(driver.leader());
    float ahead = leader.distance() - car.distance();
    if (ahead <= 0) {
      ahead += road.length();
    }
    float gap = Math.max(ahead - CAR_LENGTH, 0.1f);
    float closing = car.speed() - leader.speed();
    double comfort = 2 * Math.sqrt(road.acceleration() * road.braking());
    double wanted =
        road.minimumGap() + Math.max(0, car.speed() * (driver.headway() + closing / comfort));
    double acceleration =
        road.acceleration()
            * (1 - Math.pow(car.speed() / driver.desiredSpeed(), 4) - Math.pow(wanted / gap, 2));
    float speed = (float) Math.max(0, car.speed() + acceleration * tick.dt());
    if (rng.chance(0.001)) {
      speed *= 0.7f;
    }
    return new Car((car.distance() + speed * tick.dt()) % road.length(), speed);
  }

  private static Body steer(Body body, Vec2 desired, Limits limits, float dt) {
    Vec2 force = desired.minus(body.velocity()).times(4).limited(limits.force());
    Vec2 velocity = body.velocity().plus(force.times(dt)).limited(limits.speed());
    return new Body(body.position().plus(velocity.times(dt)), velocity);
  }

  private static float wrap(float coordinate) {
    if (coordinate > ARENA) {
      return coordinate - 2 * ARENA;
    }
    return coordinate < -ARENA ? coordinate + 2 * ARENA : coordinate;
  }

  private static Body randomBody(Rng rng) {
    return new Body(Maths.inSquare(rng, ARENA), Maths.inSquare(rng, 3));
  }

  private static Limits randomLimits(Rng rng) {
    return new Limits(rng.nextFloat(5, 14), rng.nextFloat(12, 30));
  }

  private static void travellers(World world, int n) {
    Rng rng = world.rng();
    world.spawn(
        n,
        _ ->
            new Traveller(
                randomBody(rng), new Goal(Maths.inSquare(rng, ARENA)), randomLimits(rng)));
  }

  private static void wanderers(World world, int n) {
    Rng rng = world.rng();
    world.spawn(
        n,
        _ ->
            new Wanderer(
                Maths.inSquare(rng, ARENA),
                rng.nextFloat(-Maths.PI, Maths.PI),
                0,
                rng.nextFloat(1, 6)));
  }

  private static void hunters(World world, int n) {
    Rng rng = world.rng();
    Entities all = world.spawn(n, _ -> randomBody(rng));
    for (Entity hunter : all) {
      world.set(hunter, new Quarry(all.get(rng.nextInt(n))), randomLimits(rng));
    }
  }

  private static void ringRoads(World world, int n) {
    Rng rng = world.rng();
    float spacing = 14;
    world.setResource(new Road(CARS_PER_RING * spacing, 1, 1.5f, 2));
    for (int made = 0; made < n; made += CARS_PER_RING) {
      Entities ring =
          world.spawn(
              CARS_PER_RING, i -> new Car(i * spacing + rng.nextFloat(3), rng.nextFloat(3, 6)));
      for (int i = 0; i < CARS_PER_RING; i++) {
        world.set(
            ring.get(i),
            new Driver(
                ring.get((i + 1) % CARS_PER_RING), rng.nextFloat(12, 17), rng.nextFloat(1, 1.8f)));
      }
    }
  }
}
