package dev.furrow.examples.solar;

import static dev.furrow.Systems.each;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Name;
import dev.furrow.Prefab;
import dev.furrow.World;
import dev.furrow.examples.solar.Solar.Bearing;
import dev.furrow.examples.solar.Solar.Orbit;
import dev.furrow.examples.solar.Solar.Position;
import java.util.SplittableRandom;

/** What there is in the sky, as prefabs. */
final class Bodies {
  /** How a body is drawn: its radius in pixels, and its colour as {@code 0xRRGGBB}. */
  record Look(float size, int rgb) implements Component {}

  // A variant has all that its base has, and adds to it or overrides it.
  static final Prefab BODY = Prefab.of("body", new Position(0, 0));
  static final Prefab STAR = BODY.variant("star", new Look(30, 0xFFB860));
  static final Prefab SATELLITE = BODY.variant("satellite", new Bearing(1, 0));
  static final Prefab PLANET = SATELLITE.variant("planet", new Look(7, 0xD8B898));
  static final Prefab GIANT = PLANET.variant("giant", new Look(19, 0xF0C090));
  static final Prefab MOON = SATELLITE.variant("moon", new Look(3.5f, 0xD0D8E8));
  static final Prefab ROCK = SATELLITE.variant("rock");

  private static final Prefab EARTH =
      body(PLANET, "Earth", 2.2, 365)
          .with(new Look(10, 0x58A8FF))
          .child(body(MOON, "Moon", 0.36, 27.3));

  private static final Prefab JUPITER =
      body(GIANT, "Jupiter", 5.8, 4_333)
          .child(body(MOON, "Io", 0.46, 1.77), new Look(3.5f, 0xFFE870))
          .child(body(MOON, "Europa", 0.6, 3.55))
          .child(body(MOON, "Ganymede", 0.76, 7.15))
          .child(body(MOON, "Callisto", 0.94, 16.7));

  private static final Prefab SATURN =
      body(GIANT, "Saturn", 7.6, 10_759)
          .with(new Look(15, 0xF0DCA0))
          .child(body(MOON, "Rhea", 0.64, 4.52))
          .child(body(MOON, "Titan", 0.84, 15.9), new Look(4.5f, 0xFFB050));

  private static final Prefab SUN =
      STAR.with(new Name("Sun"))
          .child(body(PLANET, "Mercury", 0.95, 88))
          .child(body(PLANET, "Venus", 1.5, 225), new Look(9, 0xFFE8B8))
          .child(EARTH)
          .child(body(PLANET, "Mars", 2.95, 687), new Look(8, 0xFF7848))
          .child(JUPITER)
          .child(SATURN);

  private Bodies() {}

  /** Spawns the Sun with all its descendants, and then rocks to make up the count. */
  static void spawn(World world, int count) {
    var random = new SplittableRandom(world.seed());
    Entity sun = world.spawn(SUN);
    Entity saturn = world.find(sun, "Saturn").orElseThrow();

    int rocks = (int) Math.max(0, count - world.count());
    int inRing = rocks / 25;
    scatter(world, saturn, inRing, new Orbit(0.41, 0.5), random);
    scatter(world, sun, rocks - inRing, new Orbit(4, 1_700), random);

    // This changes the generator, so Furrow runs it on one thread, in storage order.
    world.run(each((Bearing _) -> bearing(random.nextDouble(Math.TAU))));
  }

  private static Prefab body(Prefab kind, String name, double radius, double days) {
    return kind.with(new Name(name), new Orbit(radius, days));
  }

  private static void scatter(
      World world, Entity parent, int count, Orbit middle, SplittableRandom random) {
    for (Entity rock : world.spawn(ROCK, count, _ -> near(middle, random))) {
      world.setParent(rock, parent);
    }
  }

  /** By Kepler's third law, the period grows as the radius to the power of 1.5. */
  private static Orbit near(Orbit middle, SplittableRandom random) {
    double ratio = 0.8 + random.nextDouble(0.2) + random.nextDouble(0.2);
    return new Orbit(middle.radius() * ratio, middle.days() * ratio * Math.sqrt(ratio));
  }

  /** Unlike Math, StrictMath gives the same bits on every machine and from every compiler. */
  private static Bearing bearing(double angle) {
    return new Bearing(StrictMath.cos(angle), StrictMath.sin(angle));
  }
}
