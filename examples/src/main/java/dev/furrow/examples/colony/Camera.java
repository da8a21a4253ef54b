package dev.furrow.examples.colony;

import static dev.furrow.Systems.visit;

import dev.furrow.Vec2;
import dev.furrow.World;
import dev.furrow.examples.Film;
import dev.furrow.examples.Film.Colour;
import dev.furrow.examples.Picture;
import dev.furrow.examples.colony.ants.Errand;
import dev.furrow.examples.colony.ants.Nest;
import dev.furrow.examples.colony.food.Food;
import dev.furrow.examples.colony.land.Position;
import dev.furrow.examples.colony.land.Terrain;

/** Draws the colony from above, at dusk. */
final class Camera {
  private static final int PIXELS_A_PACE = 10;
  private static final int WIDTH = Terrain.WIDTH * PIXELS_A_PACE;
  private static final int HEIGHT = Terrain.DEPTH * PIXELS_A_PACE;
  private static final Vec2 SUNLIGHT = new Vec2(0.6f, 0.8f);
  private static final Colour BLACK = new Colour(0, 0, 0);
  private static final Colour VALLEY = new Colour(0.002f, 0.014f, 0.022f);
  private static final Colour HILL = new Colour(0.04f, 0.075f, 0.025f);
  private static final Colour SEEKING = new Colour(1.2f, 0.3f, 0.04f);
  private static final Colour LADEN = new Colour(1.2f, 1, 0.3f);
  private static final Colour NEST = new Colour(6, 3, 0.9f);
  private static final Colour FOOD = new Colour(4, 0.06f, 0.35f);

  private final Film film = new Film(WIDTH, HEIGHT);

  private Camera() {}

  static Picture photograph(World world) {
    var camera = new Camera();
    camera.ground(world.resource(Terrain.class));
    // The more ants, the dimmer each, so that their trails do not burn out.
    float glow = Math.min(3, 20_000f / world.count());
    world.run(visit((Position p, Errand errand) -> camera.ant(p, errand, glow)));
    world.run(visit((Position p, Nest _) -> camera.ball(p, 20, NEST)));
    world.run(visit((Position p, Food food) -> camera.ball(p, radiusOf(food), FOOD)));
    return camera.film.develop(1);
  }

  private static int radiusOf(Food food) {
    return (int) Math.min(30, 3 + Math.cbrt(food.crumbs()) * 0.7);
  }

  private void ground(Terrain terrain) {
    for (int y = 0; y < HEIGHT; y++) {
      for (int x = 0; x < WIDTH; x++) {
        Vec2 at = new Vec2(x, y).dividedBy(PIXELS_A_PACE);
        float height = terrain.height(at);
        Vec2 slope = terrain.slope(at);
        float pixelsToContour =
            Math.abs(height - Math.round(height)) * PIXELS_A_PACE / (slope.length() + 0.01f);
        float light = Math.max(0.2f, 0.8f + 0.7f * slope.dot(SUNLIGHT));
        float contour = 1 + 0.5f * Math.max(0, 1 - pixelsToContour);
        Colour soil = VALLEY.towards(HILL, Math.clamp(0.5f + height / 16, 0, 1));
        film.expose(x, y, BLACK.towards(soil, light * contour));
      }
    }
  }

  private void ant(Position p, Errand errand, float glow) {
    Colour colour = BLACK.towards(errand.laden() ? LADEN : SEEKING, glow);
    film.expose(p.x() * PIXELS_A_PACE, p.y() * PIXELS_A_PACE, colour);
  }

  private void ball(Position centre, int radius, Colour colour) {
    for (int y = -radius; y <= radius; y++) {
      for (int x = -radius; x <= radius; x++) {
        float depth = Math.max(0, 1 - (float) (x * x + y * y) / (radius * radius));
        Colour shade = BLACK.towards(colour, depth);
        film.expose(centre.x() * PIXELS_A_PACE + x, centre.y() * PIXELS_A_PACE + y, shade);
      }
    }
  }
}
