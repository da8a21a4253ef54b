package dev.furrow.examples.solar;

import static dev.furrow.Systems.visit;

import dev.furrow.Query;
import dev.furrow.World;
import dev.furrow.examples.Film;
import dev.furrow.examples.Film.Colour;
import dev.furrow.examples.Picture;
import dev.furrow.examples.solar.Bodies.Look;
import dev.furrow.examples.solar.Solar.Bearing;
import dev.furrow.examples.solar.Solar.Orbit;
import dev.furrow.examples.solar.Solar.Position;

/** Looks at the plane of the orbits from above and to one side, with the star in the middle. */
final class Telescope {
  private static final int WIDTH = 1600;
  private static final int HEIGHT = 900;
  private static final double PIXELS_A_UNIT = 92;
  private static final double SIN_PITCH = 0.55;
  private static final int DUST = 0xE0B898;
  private static final int GLARE_SIZES = 12;

  private final Film film = new Film(WIDTH, HEIGHT);

  private Telescope() {}

  static Picture photograph(World world) {
    var scope = new Telescope();
    Query rocks = world.query().spawnedAs(Bodies.ROCK);
    // Fewer rocks are each brighter, so that any population gives a belt that can be seen.
    Colour dust = light(DUST, Math.min(2, 20_000.0 / Math.max(rocks.count(), 1)));
    world.run(visit((Position p) -> scope.dot(p, 0, 0, dust)).matching(rocks));
    world.run(visit(scope::trail).fromParent(Position.class));
    world.run(visit(scope::globe).spawnedAs(Bodies.SATELLITE));
    world.run(visit(scope::star).spawnedAs(Bodies.STAR));
    return scope.film.develop(1);
  }

  /** Draws an orbit, brightest where the body has just been. */
  private void trail(Orbit orbit, Bearing b, Look look, Position parent) {
    double now = Math.atan2(b.y(), b.x());
    double step = 0.5 / (orbit.radius() * PIXELS_A_UNIT);
    Position body = Solar.place(orbit, b, parent);
    for (double ago = 0; ago < Math.TAU; ago += step) {
      Position p =
          Solar.place(orbit, new Bearing(Math.cos(now - ago), Math.sin(now - ago)), parent);
      if (Math.hypot(column(p) - column(body), row(p) - row(body)) > look.size() + 1) {
        dot(p, 0, 0, light(look.rgb(), 0.025 + 0.4 * Math.exp(-1.3 * ago)));
      }
    }
  }

  /** Draws a ball that is lit from the side of the star. */
  private void globe(Position p, Look look) {
    double away = Math.hypot(p.x(), p.y());
    int reach = (int) look.size() + 1;
    for (int down = -reach; down <= reach; down++) {
      for (int right = -reach; right <= reach; right++) {
        double cover = Math.clamp(look.size() + 0.5 - Math.hypot(right, down), 0, 1);
        double facing = (down * p.y() - right * p.x()) / (away * look.size());
        double lit = Math.max(0, 0.45 + facing);
        dot(p, right, down, light(look.rgb(), cover * (0.1 + 2.4 * lit * lit)));
      }
    }
  }

  private void star(Position p, Look look) {
    int reach = (int) (look.size() * GLARE_SIZES);
    for (int down = -reach; down <= reach; down++) {
      for (int right = -reach; right <= reach; right++) {
        double sizes = Math.hypot(right, down) / look.size();
        double fade = Math.max(0, 1 - sizes / GLARE_SIZES);
        double glare = 1.5 * fade * fade / (0.1 + sizes * sizes);
        dot(p, right, down, light(look.rgb(), glare + 40 / (1 + Math.pow(1.2 * sizes, 14))));
      }
    }
  }

  private void dot(Position p, int right, int down, Colour colour) {
    film.expose((float) column(p) + right, (float) row(p) + down, colour);
  }

  private static double column(Position p) {
    return WIDTH / 2.0 + p.x() * PIXELS_A_UNIT;
  }

  private static double row(Position p) {
    return HEIGHT / 2.0 - p.y() * PIXELS_A_UNIT * SIN_PITCH;
  }

  private static Colour light(int rgb, double strength) {
    return new Colour(
        channel(rgb >> 16, strength), channel(rgb >> 8, strength), channel(rgb, strength));
  }

  /** The cube undoes a screen's gamma, and a little more, since film washes bright colours out. */
  private static float channel(int bits, double strength) {
    double level = (bits & 0xFF) / 255.0;
    return (float) (strength * level * level * level);
  }
}
