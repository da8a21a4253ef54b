package dev.furrow.examples.particles;

import static dev.furrow.Systems.visit;

import dev.furrow.World;
import dev.furrow.examples.Film;
import dev.furrow.examples.Film.Colour;
import dev.furrow.examples.Picture;
import dev.furrow.examples.particles.Particles.Heat;
import dev.furrow.examples.particles.Particles.Position;
import dev.furrow.examples.particles.Particles.Velocity;

/** Looks down a little on the fountain, and records each spark as a short streak of light. */
final class Camera {
  private static final int WIDTH = 1600;
  private static final int HEIGHT = 900;
  private static final float DISTANCE = 44;
  private static final float AIM_HEIGHT = 4.6f;
  private static final float FOCAL_LENGTH = 1540;
  private static final float SIN_PITCH = 0.28f;
  private static final float COS_PITCH = 0.96f;
  private static final float SHUTTER_SECONDS = 0.02f;
  private static final int DOTS_IN_A_STREAK = 6;

  /** From cold to hot. */
  private static final Colour[] GLOW = {
    new Colour(0.005f, 0.06f, 0.25f),
    new Colour(0.02f, 0.04f, 0.4f),
    new Colour(0.5f, 0.025f, 0.2f),
    new Colour(1, 0.1f, 0.025f),
    new Colour(1.4f, 0.3f, 0.025f),
    new Colour(1.8f, 0.65f, 0.09f),
    new Colour(2, 1.2f, 0.4f),
  };

  private final Film film = new Film(WIDTH, HEIGHT);

  private Camera() {}

  static Picture photograph(World world) {
    var camera = new Camera();
    world.run(visit(camera::streak));
    // Fewer sparks get a longer exposure, so that any population gives a picture as bright.
    return camera.film.develop(70_000f / Math.max(world.count(), 1));
  }

  private void streak(Position p, Velocity v, Heat heat) {
    Colour colour = glow(heat.level());
    for (int i = 0; i < DOTS_IN_A_STREAK; i++) {
      float ago = SHUTTER_SECONDS * i / DOTS_IN_A_STREAK;
      dot(p.x() - v.x() * ago, p.y() - v.y() * ago, p.z() - v.z() * ago, colour);
    }
  }

  private void dot(float x, float y, float z, Colour colour) {
    float up = (y - AIM_HEIGHT) * COS_PITCH + z * SIN_PITCH;
    float depth = DISTANCE - (y - AIM_HEIGHT) * SIN_PITCH + z * COS_PITCH;
    float scale = FOCAL_LENGTH / depth;
    film.expose(WIDTH / 2f + x * scale, HEIGHT / 2f - up * scale, colour);
  }

  private static Colour glow(float heat) {
    float place = Math.clamp(heat, 0, 1) * (GLOW.length - 1);
    int below = Math.min((int) place, GLOW.length - 2);
    return GLOW[below].towards(GLOW[below + 1], place - below);
  }
}
