package dev.furrow.examples;

import static dev.furrow.Systems.visit;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.World;
import java.util.ArrayList;
import java.util.List;

/** The smallest tour: spawn three entities, give two a pose, and ask which have one. */
final class Poses {
  private Poses() {}

  record Vector(double x, double y, double z) {}

  record Quaternion(double x, double y, double z, double w) {}

  /** Nested records are flattened: this is stored as seven columns of doubles. */
  record Pose(Vector position, Quaternion rotation) implements Component {}

  record Sighting(String entity, Vector position) {
    @Override
    public String toString() {
      return "Entity " + entity + " is at " + position;
    }
  }

  static Report run(Run run) {
    try (World world = run.newWorld()) {
      // An entity can be born with a component, be given it later, or do without.
      world.spawn(new Pose(new Vector(1, 2, 3), new Quaternion(0, 0, 0, 1)));
      Entity second = world.spawn();
      world.set(second, new Pose(new Vector(4, 5, 6), new Quaternion(0, 1, 0, 0)));
      world.spawn();

      run.tick(world, 0, 1);

      // The parameters are the query, so the entity with no Pose is not visited.
      List<Sighting> seen = new ArrayList<>();
      world.run(visit((Entity e, Pose p) -> seen.add(new Sighting(e.toString(), p.position()))));

      run.result("poses", seen);
      return run.report(world);
    }
  }
}
