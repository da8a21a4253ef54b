package dev.furrow.examples.nbody;

import dev.furrow.Bundle;
import dev.furrow.Name;
import dev.furrow.Vec3d;
import dev.furrow.World;
import dev.furrow.examples.SaveException;
import dev.furrow.examples.nbody.Nbody.Body;
import dev.furrow.examples.nbody.Nbody.Softening;
import dev.furrow.lab.Csv;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Bodies from the user's own CSV file. */
final class BodiesFile {
  /** Its fields are the columns. The message of a row that it refuses gets the line's number. */
  record Row(
      String name, double mass, double x, double y, double z, double vx, double vy, double vz) {
    Row {
      if (!(mass > 0)) {
        throw new IllegalArgumentException(
            "The column mass has " + mass + ". Give a mass above zero.");
      }
      double[] numbers = {mass, x, y, z, vx, vy, vz};
      for (int i = 0; i < numbers.length; i++) {
        if (!Double.isFinite(numbers[i])) {
          throw new IllegalArgumentException(
              "The column %s has %s. Give a finite number.".formatted(NUMBERS.get(i), numbers[i]));
        }
      }
    }
  }

  record NamedBody(Name name, Body body) implements Bundle {}

  private static final List<String> NUMBERS = List.of("mass", "x", "y", "z", "vx", "vy", "vz");

  private BodiesFile() {}

  static void spawn(World world, Path file, int most) {
    Set<Vec3d> taken = new HashSet<>();
    try {
      Csv.of(file).spawn(world, Row.class, row -> bodyOf(row, taken, most));
    } catch (IOException e) {
      throw new SaveException("read", file, e);
    }
    world.setResource(new Softening(0));
  }

  private static NamedBody bodyOf(Row row, Set<Vec3d> taken, int most) {
    // Adding zero makes -0 and 0 one place.
    if (!taken.add(new Vec3d(row.x, row.y, row.z).plus(Vec3d.ZERO))) {
      throw new IllegalArgumentException(
          "An earlier body has the same x, y and z, so their pull has no limit. Move one.");
    } else if (taken.size() > most) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT, "More than %,d bodies would take too long. Keep to that many.", most));
    }
    Body body =
        new Body(new Vec3d(row.x, row.y, row.z), new Vec3d(row.vx, row.vy, row.vz), row.mass);
    return new NamedBody(new Name(row.name), body);
  }
}
