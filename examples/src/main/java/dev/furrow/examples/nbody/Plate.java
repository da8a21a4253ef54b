package dev.furrow.examples.nbody;

import static dev.furrow.Systems.measure;
import static dev.furrow.Systems.visit;

import dev.furrow.World;
import dev.furrow.examples.Film;
import dev.furrow.examples.Film.Colour;
import dev.furrow.examples.Picture;
import dev.furrow.examples.nbody.Nbody.Mass;
import dev.furrow.examples.nbody.Nbody.Position;
import dev.furrow.examples.nbody.Nbody.Velocity;

/** Looks down the z axis. Heavy bodies are larger, and fast ones bluer. */
final class Plate {
  private static final int WIDTH = 1600;
  private static final int HEIGHT = 900;
  private static final double PIXELS_A_MEAN_DISTANCE = 200;
  private static final Colour SLOW = new Colour(1, 0.45f, 0.12f);
  private static final Colour FAST = new Colour(0.25f, 0.5f, 1);

  private final Film film = new Film(WIDTH, HEIGHT);
  private final double scale;
  private final double meanSpeed;
  private final double totalMass;

  private Plate(World world) {
    scale = PIXELS_A_MEAN_DISTANCE / world.run(measure((Position p) -> p.at().length()).mean());
    meanSpeed = world.run(measure((Velocity v) -> v.rate().length()).mean());
    totalMass = world.run(measure(Mass::amount).sum());
  }

  static Picture photograph(World world) {
    var plate = new Plate(world);
    world.run(visit(plate::glow));
    return plate.film.develop(1);
  }

  private void glow(Position p, Velocity v, Mass mass) {
    float column = (float) (WIDTH / 2.0 + p.at().x() * scale);
    float row = (float) (HEIGHT / 2.0 - p.at().y() * scale);
    Colour tint = SLOW.towards(FAST, (float) Math.min(1, v.rate().length() / (2 * meanSpeed)));
    double radius = 0.3 + 14 * Math.cbrt(mass.amount() / totalMass);
    int reach = (int) Math.ceil(3 * radius);
    for (int down = -reach; down <= reach; down++) {
      for (int right = -reach; right <= reach; right++) {
        float light = (float) (3 * Math.exp(-(right * right + down * down) / (radius * radius)));
        film.expose(
            column + right,
            row + down,
            new Colour(tint.red() * light, tint.green() * light, tint.blue() * light));
      }
    }
  }
}
