package dev.furrow.examples.agents;

import static dev.furrow.Systems.measure;
import static dev.furrow.Systems.visit;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.Rng;
import dev.furrow.World;
import dev.furrow.examples.Size;
import dev.furrow.spatial.Neighbours;
import dev.furrow.spatial.Space;

/** Birds on a torus, which steer by those in sight. Each sees the moves of those before it. */
public final class Flocking {
  /** How many steps the standard model runs. */
  public static final int STEPS = 100;

  private static final double COHESION = 0.03;
  private static final double SEPARATION = 0.015;
  private static final double MATCHING = 0.05;

  private Flocking() {}

  record Position(double x, double y) implements Component {}

  record Velocity(double x, double y) implements Component {}

  record Bird(Position position, Velocity velocity) implements Bundle {}

  record Sky(int birds, double side, double sight) {
    static Sky of(Size size) {
      return size == Size.SMALL ? new Sky(200, 100, 5) : new Sky(400, 150, 15);
    }
  }

  /** Gives an empty world the birds and their system. */
  public static void setUp(World world, Size size) {
    setUp(world, Sky.of(size));
  }

  static void setUp(World world, Sky sky) {
    world.setResource(sky);
    Space.of(Position.class, sky.sight()).periodic(sky.side(), sky.side()).in(world);
    Rng rng = world.rng();
    for (int i = 0; i < sky.birds(); i++) {
      world.spawn(
          new Position(rng.nextDouble(sky.side()), rng.nextDouble(sky.side())),
          new Velocity(rng.nextDouble(-1, 1), rng.nextDouble(-1, 1)));
    }
    world.schedule(visit(Flocking::fly).shuffled());
  }

  static void fly(Entity bird, Position p, Velocity v, Space<Position> space, Sky sky, Edit edit) {
    Velocity heading = steer(v, space.around(bird, sky.sight()));
    // The space takes a position beyond an edge as wrapped.
    edit.set(bird, new Bird(new Position(p.x() + heading.x(), p.y() + heading.y()), heading));
  }

  static Velocity steer(Velocity v, Neighbours near) {
    double pullX = 0;
    double pullY = 0;
    while (near.next()) {
      double weight = near.distanceSquared() < 1 ? COHESION - SEPARATION : COHESION;
      Velocity other = near.get(Velocity.class);
      pullX += near.dx() * weight + other.x() * MATCHING;
      pullY += near.dy() * weight + other.y() * MATCHING;
    }
    int birds = Math.max(1, near.count());
    double x = v.x() + pullX / birds;
    double y = v.y() + pullY / birds;
    double length = Math.sqrt(x * x + y * y);
    return length == 0 ? v : new Velocity(x / length, y / length);
  }

  /** Returns the length of the mean heading: near 0 for chaos, and 1 if all fly one way. */
  public static double alignment(World world) {
    return Math.hypot(
        world.run(measure(Velocity::x).mean()), world.run(measure(Velocity::y).mean()));
  }
}
