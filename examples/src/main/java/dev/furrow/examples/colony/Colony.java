package dev.furrow.examples.colony;

import static dev.furrow.Systems.measure;
import static java.util.Objects.requireNonNull;

import dev.furrow.World;
import dev.furrow.app.App;
import dev.furrow.examples.Report;
import dev.furrow.examples.Run;
import dev.furrow.examples.colony.ants.Ants;
import dev.furrow.examples.colony.ants.Ants.Population;
import dev.furrow.examples.colony.ants.Errand;
import dev.furrow.examples.colony.ants.Nest;
import dev.furrow.examples.colony.food.Food;
import dev.furrow.examples.colony.food.Harvest;
import dev.furrow.examples.colony.land.Land;
import java.net.URL;

/**
 * Ants carry food home over hills, in an {@link App} of three features. A scene file says where the
 * nests and the food are. It runs twice, to show that a restart leaves nothing behind.
 *
 * <pre>
 * root
 * ├─ Harvest        awaits the Terrain, and plants a Vine with providers
 * │  └─ Pantry      collects each Food, and posts Eaten
 * ├─ Ants           has Walking, which is discovered
 * │  ├─ Nursery     collects each Nest, and fills them once the scene is loaded
 * │  └─ Dispatcher  reads Arrived events, and gives out errands
 * │     └─ Scouts   hears Eaten, and lays a new Trail
 * └─ Land           computes the Terrain in the background
 * </pre>
 */
public final class Colony {
  private static final int TICKS = 200;
  private static final double DT = 1.0 / 12;

  /** The components take 33 bytes. The rest is handles, the index, and padding. */
  private static final int BYTES_EACH = 80;

  private Colony() {}

  private record Crumbs(long crumbsHome, long crumbsLeft) {
    static Crumbs of(World world) {
      return new Crumbs(
          world.run(measure(Nest::crumbs).longSum()), world.run(measure(Food::crumbs).longSum()));
    }
  }

  /** Runs the colony twice. The report is of the second run. */
  public static Report run(Run run) {
    App.Builder builder = builder(run.entities(6_000, BYTES_EACH)).world(run.worldBuilder());
    run.scene().ifPresentOrElse(builder::scene, () -> builder.scene(meadow()));

    try (App app = builder.build()) {
      app.start();
      run.rehearse(app.world(), run.isEndless() ? 0 : TICKS, DT);
      long firstChecksum = app.world().checksum();

      // Starting again ends the first run, and makes a new world and new features.
      app.start();
      World world = app.world();
      run.figures(Crumbs::of);
      run.tick(world, TICKS, DT);

      run.result("nests", world.query(Nest.class).count());
      run.result("ants", world.query(Errand.class).count());
      Crumbs crumbs = Crumbs.of(world);
      run.result("crumbsHome", crumbs.crumbsHome);
      run.result("crumbsLeft", crumbs.crumbsLeft);
      if (!run.isEndless()) {
        run.result(
            "restart", world.checksum() == firstChecksum ? "same checksum" : "other checksum");
      }
      run.draw(world, Camera::photograph);
      return run.report(world);
    }
  }

  /** Without {@code manual()}, the app would tick by itself, sixty times a second. */
  static App.Builder builder(int ants) {
    return App.builder()
        .feature(Harvest.class)
        .feature(Ants.class)
        .feature(Land.class)
        .configuration(new Population(ants))
        .manual();
  }

  static URL meadow() {
    return requireNonNull(Colony.class.getResource("meadow.json"));
  }
}
