package dev.furrow.examples.solar;

import static dev.furrow.Systems.each;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.SystemSpec;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.examples.Report;
import dev.furrow.examples.Run;

/**
 * Moons circle planets, which circle a star. Each body knows only its orbit around its parent: one
 * system turns the orbits, and another adds them up, from the star down.
 *
 * <p>Periods are in days. Distances are squeezed, so that the moons can be seen.
 */
public final class Solar {
  /** The components take about 60 bytes. The rest is handles, links, the index, and padding. */
  private static final int BYTES_EACH = 200;

  private Solar() {}

  record Orbit(double radius, double days) implements Component {}

  /** The direction from the parent, as a vector of length 1. */
  record Bearing(double x, double y) implements Component {}

  record Position(double x, double y) implements Component {
    double distanceTo(Position other) {
      return StrictMath.hypot(x - other.x, y - other.y);
    }
  }

  /** Not a component but a resource: the world has one, and any system may ask for it. */
  record Pace(double daysPerSecond) {}

  private record Reach(double moonToEarth) {
    static Reach of(World world) {
      return new Reach(distanceToParent(world, world.find("Moon").orElseThrow()));
    }
  }

  /** Runs the solar system. Its named bodies are there however few entities are asked for. */
  public static Report run(Run run) {
    int count = run.entities(200_000, BYTES_EACH);
    try (World world = run.newWorld()) {
      setUp(world, count);
      run.figures(Reach::of);
      run.tick(world, 1_500, 1.0 / 120);

      // A variant counts as its base too, so the giants are among the planets.
      run.result("planets", world.query().spawnedAs(Bodies.PLANET).count());
      run.result("giants", world.query().spawnedAs(Bodies.GIANT).count());
      run.result("moons", world.query().spawnedAs(Bodies.MOON).count());
      run.result("rocks", world.query().spawnedAs(Bodies.ROCK).count());
      run.result("moonToEarth", Reach.of(world).moonToEarth);
      run.draw(world, Telescope::photograph);
      return run.report(world);
    }
  }

  static void setUp(World world, int count) {
    Bodies.spawn(world, count);
    world.setResource(new Pace(6));

    SystemSpec place = each(Solar::place).fromParent(Position.class);
    world.schedule(each(Solar::turn).requireVector());
    world.schedule(place);
    // Puts each body on its orbit before the first tick.
    world.run(place);
  }

  /** Rotates by a small angle with no sine or cosine, which would keep the loop from using SIMD. */
  static Bearing turn(Bearing b, Orbit orbit, Pace pace, Tick tick) {
    double half = Math.PI * pace.daysPerSecond() * tick.seconds() / orbit.days();
    double sin = 2 * half / (1 + half * half);
    double cos = 1 - half * sin;
    return new Bearing(b.x() * cos - b.y() * sin, b.x() * sin + b.y() * cos);
  }

  /** Parents go first, so a moon is given the position that its planet has in this tick. */
  static Position place(Orbit orbit, Bearing b, Position parent) {
    return new Position(parent.x() + orbit.radius() * b.x(), parent.y() + orbit.radius() * b.y());
  }

  static double distanceToParent(World world, Entity body) {
    Position parent = world.get(world.parent(body), Position.class);
    return world.get(body, Position.class).distanceTo(parent);
  }
}
