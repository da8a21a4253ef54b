package dev.furrow.bench.soak;

import static dev.furrow.Systems.each;

import dev.furrow.Bundle;
import dev.furrow.Name;
import dev.furrow.World;
import dev.furrow.app.App;
import dev.furrow.app.Feature;
import dev.furrow.app.Provider;
import dev.furrow.app.Scene;
import dev.furrow.bench.soak.Herd.Life;
import dev.furrow.bench.soak.Herd.Position;
import dev.furrow.inspector.Inspector;
import dev.furrow.lab.Csv;
import dev.furrow.lab.Progress;
import dev.furrow.lab.Sweep;
import dev.furrow.lab.Table;
import dev.furrow.lab.Workers;
import dev.furrow.snapshot.Journal;
import dev.furrow.snapshot.Replay;
import dev.furrow.snapshot.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The short-lived work beside the long-lived world. Each errand must leave nothing behind. */
final class Errands {
  record Sighting(Name name, Position position) implements Bundle {}

  record Trial(int animals) {}

  record Outcome(long entities) {}

  static final class Pasture extends Feature {
    @Override
    protected void register() {
      world().register(Life.class);
    }

    @Override
    protected void initialize() throws Exception {
      authoring().add(Provider.of("pasture").set(new Life(await(Trial.class).animals())));
      schedule(each((Life life) -> new Life(life.ticks() + 1)));
    }
  }

  static final class Census extends Feature {
    @Override
    protected void initialize() throws Exception {
      world().setResource(await(lifetime().compute("count", () -> new Trial(3))));
    }
  }

  private final Path folder;

  Errands(Path folder) {
    this.folder = folder;
  }

  /** Runs the errand whose turn it is. */
  void run(int round) throws IOException {
    switch (round % 5) {
      case 0 -> startAndStop(round);
      case 1 -> recordAndReplay();
      case 2 -> importAndExport(round);
      case 3 -> sweep(round);
      default -> inspectAndAbandon();
    }
  }

  static void requireSame(String kind, World world, long checksum) {
    if (world.checksum() != checksum) {
      throw new IllegalStateException(
          "The %s world has the checksum %x, not %x. Find the cause with a SelfTest."
              .formatted(kind, world.checksum(), checksum));
    }
  }

  private void startAndStop(int round) throws IOException {
    String json =
        """
        {"presets": {"calf": {"components": {"Life": {"ticks": 9}}, "children": [{"name": "ear"}]}},
         "entities": [{"name": "calf %d", "preset": "calf"}, {"preset": "calf"}]}\
        """
            .formatted(round);
    Path file = Files.writeString(folder.resolve("scene.json"), json);
    App.Builder plan = App.builder().feature(Pasture.class).feature(Census.class).scene(file);
    try (App app = plan.build()) {
      app.start();
    }
    try (App app = plan.manual().build()) {
      for (int start = 0; start < 2; start++) {
        app.start();
        Scene scene = app.authoring().load(file);
        app.world().tick();
        scene.unload();
        app.world().tick();
        app.stop();
      }
    }
  }

  private void recordAndReplay() throws IOException {
    Path file = folder.resolve("herd.journal");
    try (World world = Herd.create(200, 2);
        World other = Herd.create(200, 1)) {
      try (Journal _ = Journal.record(world, file)) {
        for (int tick = 0; tick < 5; tick++) {
          world.inbox().submit(commands -> commands.spawn(new Life(2)));
          world.tick();
          world.spawn(new Position(1, 1));
        }
      }
      try (Replay replay = Replay.of(other, file)) {
        replay.finish();
      }
      requireSame("replayed", other, world.checksum());
    }
  }

  private void importAndExport(int round) throws IOException {
    StringBuilder rows = new StringBuilder("name,x,y\n");
    for (int row = 0; row < 500; row++) {
      rows.append("seen %d %d,%d,0.5\n".formatted(round, row, row));
    }
    try (World world = World.create()) {
      Csv.of(Files.writeString(folder.resolve("seen.csv"), rows)).spawn(world, Sighting.class);
      Table.of(world.query(Name.class, Position.class)).write(folder.resolve("seen.arrow"));
    }
  }

  private void sweep(int round) throws IOException {
    Sweep.Summary done =
        Sweep.of(Errands::trial, new Trial(0), Outcome.class)
            .vary("animals", 20, 50)
            .replicates(2)
            .seed(round)
            .on(Workers.threads(2))
            .progress(Progress.NONE)
            .run(folder.resolve("sweep.csv"));
    if (done.failed() > 0) {
      throw new IllegalStateException("A run of the sweep failed: " + done.firstError());
    }
  }

  private static Outcome trial(Trial trial, long unusedSeed) {
    try (World world = Herd.create(trial.animals(), 1)) {
      world.tick();
      world.tick();
      return new Outcome(world.count());
    }
  }

  /** Leaves a world and a snapshot unclosed, for the collector to free. */
  private static void inspectAndAbandon() {
    World world = Herd.create(200, 2);
    try (Inspector _ = Inspector.startQuietly(world)) {
      world.tick();
    }
    var _ = Snapshot.of(world);
  }
}
