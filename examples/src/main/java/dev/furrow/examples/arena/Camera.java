package dev.furrow.examples.arena;

import static dev.furrow.Systems.visit;

import dev.furrow.World;
import dev.furrow.examples.Film;
import dev.furrow.examples.Film.Colour;
import dev.furrow.examples.Picture;
import dev.furrow.examples.arena.Model.Look;
import dev.furrow.examples.arena.Model.Position;
import dev.furrow.examples.arena.Model.Quarry;
import dev.furrow.examples.arena.Model.Status;
import dev.furrow.examples.arena.Model.Velocity;
import dev.furrow.logic.Tags;
import java.util.function.DoubleUnaryOperator;

/** Looks straight down on the player. */
final class Camera {
  private static final int WIDTH = 1600;
  private static final int HEIGHT = 900;
  private static final float PIXELS_A_METRE = 19;
  private static final int DOTS_A_TRAIL = 60;

  private final Film film = new Film(WIDTH, HEIGHT);
  private final Position centre;

  private Camera(Position centre) {
    this.centre = centre;
  }

  static Picture photograph(World world) {
    var camera = new Camera(world.resource(Quarry.class).position());
    world.run(visit(camera::wave).spawnedAs(Cast.WAVE));
    world.run(visit(camera::body).spawnedAs(Cast.BODY));
    world.run(visit(camera::trail).without(Tags.of(Status.STUNNED)));
    return camera.film.develop(1);
  }

  private void wave(Position p, Look look) {
    disc(p, look, out -> 0.06 * Math.pow(out, 6) + 0.9 * Math.pow(out, 160));
  }

  private void body(Position p, Look look) {
    disc(p, look, out -> 3.5 - 2.5 * out * out);
  }

  /** Draws where a body has just been. The faster it is, the longer and brighter. */
  private void trail(Position p, Velocity v, Look look) {
    double speed = Math.hypot(v.x(), v.y());
    float seconds = (float) (0.6 / Math.sqrt(speed + 1));
    for (int i = 0; i < DOTS_A_TRAIL; i++) {
      float age = (float) i / DOTS_A_TRAIL;
      Position was = p.after(v, -seconds * age);
      film.expose(column(was), row(was), light(look.rgb(), 0.09 * speed * (1 - age) * (1 - age)));
    }
  }

  /** Takes the brightness as a function of the way out, from 0 in the middle to 1 at the rim. */
  private void disc(Position p, Look look, DoubleUnaryOperator brightness) {
    float radius = look.radius() * PIXELS_A_METRE;
    int reach = p.distanceTo(centre) * PIXELS_A_METRE < WIDTH ? (int) radius + 1 : 0;
    for (int down = -reach; down <= reach; down++) {
      for (int right = -reach; right <= reach; right++) {
        double distance = Math.hypot(right, down);
        double cover = Math.clamp(radius + 0.5 - distance, 0, 1);
        double strength = cover * brightness.applyAsDouble(Math.min(1, distance / radius));
        film.expose(column(p) + right, row(p) + down, light(look.rgb(), strength));
      }
    }
  }

  private float column(Position p) {
    return WIDTH / 2f + (p.x() - centre.x()) * PIXELS_A_METRE;
  }

  private float row(Position p) {
    return HEIGHT / 2f - (p.y() - centre.y()) * PIXELS_A_METRE;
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
