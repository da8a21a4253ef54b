package dev.furrow.examples.colony;

import static dev.furrow.Systems.measure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.furrow.Name;
import dev.furrow.Vec2;
import dev.furrow.World;
import dev.furrow.app.App;
import dev.furrow.app.TypeCheck;
import dev.furrow.examples.Example;
import dev.furrow.examples.Report;
import dev.furrow.examples.Saves;
import dev.furrow.examples.Settings;
import dev.furrow.examples.Tables;
import dev.furrow.examples.colony.ants.Errand;
import dev.furrow.examples.colony.ants.Nest;
import dev.furrow.examples.colony.food.Food;
import dev.furrow.examples.colony.land.Position;
import dev.furrow.lab.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ColonyTest {
  private static final String ONE_CRUMB =
      """
      {"entities": [
        {"components": {"Nest": {}, "Position": {"x": 60, "y": 45}}, "links": {"Trail": "crumb"}},
        {"name": "crumb", "components": {"Food": {"crumbs": 1}, "Position": {"x": 50, "y": 45}}}
      ]}
      """;

  @TempDir Path folder;

  @Test
  void everyMarkedTypeIsDiscovered() {
    try (App app = startedMeadow(0)) {
      TypeCheck.assertRegistered(app.world(), Colony.class.getPackageName());
    }
  }

  @Test
  void resultsDoNotDependOnThreadsOrSimd() {
    Report serial = Example.COLONY.run(new Settings(20_001, 12, 1, 7, false, false), Progress.NONE);

    for (int threads : new int[] {1, 2, 8}) {
      for (boolean simd : new boolean[] {false, true}) {
        var settings = new Settings(20_001, 12, threads, 7, simd, false);
        Report report = Example.COLONY.run(settings, Progress.NONE);
        assertThat(report.checksum()).as("%s", settings).isEqualTo(serial.checksum());
        assertThat(report.results()).as("%s", settings).isEqualTo(serial.results());
      }
    }
  }

  @Test
  void restartRepeatsTheRunInANewWorld() {
    try (App app = startedMeadow(500)) {
      World first = app.world();
      long atStart = first.checksum();
      tick(first, 100);
      long atEnd = first.checksum();

      app.start();

      assertThat(app.world()).isNotSameAs(first);
      assertThat(app.world().checksum()).isEqualTo(atStart).isNotEqualTo(atEnd);
      tick(app.world(), 100);
      assertThat(app.world().checksum()).isEqualTo(atEnd);
    }
  }

  @Test
  void noCrumbIsLostOrMade() {
    try (App app = startedMeadow(4_000)) {
      World world = app.world();
      long crumbs = crumbsIn(world);
      long foods = world.query(Food.class).count();

      tick(world, 200);

      assertThat(world.query(Food.class).count()).isLessThan(foods);
      assertThat(crumbsIn(world)).isEqualTo(crumbs);
    }
  }

  @Test
  void nestsShareAnOddPopulation() {
    try (App app = startedMeadow(7)) {
      assertThat(app.world().query(Errand.class).count()).isEqualTo(7);
    }
  }

  @Test
  void eachBerryGrowsBesideTheOneBefore() {
    try (App app = startedMeadow(0)) {
      World world = app.world();
      List<Vec2> berries =
          world.query(Food.class).without(Name.class).stream()
              .map(berry -> world.get(berry, Position.class).point())
              .toList();

      assertThat(berries).hasSize(12);
      for (int i = 1; i < berries.size(); i++) {
        assertThat(berries.get(i).distance(berries.get(i - 1))).isCloseTo(2.5f, within(1e-3f));
      }
    }
  }

  @Test
  void scoutsFindTheVineOnceTheOnlyTrailEnds() throws IOException {
    Report report = run(Files.writeString(folder.resolve("crumb.json"), ONE_CRUMB));

    assertThat(report.results())
        .containsEntry("nests", 1L)
        .containsEntry("restart", "same checksum");
    assertThat((Long) report.results().get("crumbsHome")).isGreaterThan(1);
  }

  @Test
  void nameOfTheSceneFileDoesNotChangeTheRun() throws IOException {
    assertThat(checksumOfSceneNamed("a.json")).isEqualTo(checksumOfSceneNamed("z.json"));
  }

  /** A resource goes by its bare name, where a file's path would begin with the folder. */
  private long checksumOfSceneNamed(String name) throws IOException {
    Path file = Files.writeString(folder.resolve(name), ONE_CRUMB);
    try (App app = Colony.builder(10).scene(file.toUri().toURL()).build()) {
      app.start();
      return app.world().checksum();
    }
  }

  private static Report run(Path scene) {
    return Example.COLONY.run(
        new Settings(50, null, 100, 1, 0L, true, false, scene, Saves.NONE, Tables.NONE),
        Progress.NONE);
  }

  private static App startedMeadow(int ants) {
    App app = Colony.builder(ants).scene(Colony.meadow()).build();
    app.start();
    return app;
  }

  private static void tick(World world, int ticks) {
    for (int i = 0; i < ticks; i++) {
      world.tick(1.0 / 12);
    }
  }

  private static long crumbsIn(World world) {
    return world.run(measure(Food::crumbs).longSum())
        + world.run(measure(Errand::laden).count())
        + world.run(measure(Nest::crumbs).longSum());
  }
}
