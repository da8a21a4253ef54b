package dev.furrow.bench.soak;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.measure;
import static dev.furrow.Systems.visit;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Scheduled;
import dev.furrow.Subscription;
import dev.furrow.World;
import dev.furrow.bench.soak.Herd.Crowd;
import dev.furrow.bench.soak.Herd.Life;
import dev.furrow.bench.soak.Herd.Position;
import dev.furrow.bench.soak.Herd.Tally;
import dev.furrow.bench.soak.Herd.Thirsty;
import dev.furrow.inspector.Inspector;
import dev.furrow.lab.Recording;
import dev.furrow.lab.Table;
import dev.furrow.snapshot.Rollback;
import dev.furrow.snapshot.Snapshots;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The world that lasts the whole soak, and all that is attached to it. */
final class Residence implements AutoCloseable {
  private static final int ANIMALS = 2000;
  private static final int TICKS_A_ROUND = 12;
  private static final String POSITION = URLEncoder.encode(Position.class.getName(), UTF_8);
  private static final List<String> REQUESTS =
      List.of(
          "status",
          "timeline",
          "entities?q=animal",
          "entity?handle=0v1",
          "fields",
          "picture?x=" + POSITION + "/x&y=" + POSITION + "/y",
          "schedule",
          "memory");

  record Figures(long entities, double crowding) {}

  record Dust(long grain) implements Component {}

  private final World world = Herd.create(ANIMALS, 2);
  // Loads go here, since one into the main world would sweep away whatever had leaked there.
  private final World twin = Herd.create(ANIMALS, 1);
  private final Rollback ring = Rollback.of(world, 8);
  private final Inspector inspector = Inspector.startQuietly(world);
  private final ExecutorService browser = Executors.newSingleThreadExecutor();
  private final Recording recording;
  private final Path save;
  private long tick;

  Residence(Path folder) throws IOException {
    save = folder.resolve("herd.furrow");
    twin.register(Dust.class);
    recording = Table.of(world, Residence::figures).every(10).record(folder.resolve("herd.csv"));
  }

  /** Runs one round. It throws if a rewound or a loaded world goes another way. */
  void live(int round) throws IOException {
    String request = REQUESTS.get(round % REQUESTS.size());
    CompletableFuture<Void> answered = CompletableFuture.runAsync(() -> ask(request), browser);
    meddle(round);
    for (int i = 0; i < TICKS_A_ROUND; i++) {
      world.tick(0.1);
      tick = ring.capture();
    }
    long checksum = world.checksum();
    ring.restore(tick - 2);
    world.tick(0.1);
    Snapshots.save(world, save);
    world.tick(0.1);
    Errands.requireSame("rewound", world, checksum);
    Snapshots.load(twin, save);
    twin.tick(0.1);
    Errands.requireSame("loaded", twin, checksum);
    answered.join();
  }

  String summary() {
    return "The long-lived world ran %,d ticks, and %,d animals were born in it."
        .formatted(tick, world.resource(Tally.class).births);
  }

  @Override
  public void close() {
    browser.close();
    recording.close();
    inspector.close();
    ring.close();
    twin.close();
    world.close();
  }

  /** Adds what a program adds for a while, and takes it all away again. */
  private void meddle(int round) {
    Subscription observer = world.onAdd(Dust.class, (dust, _, commands) -> commands.disable(dust));
    Entities dust = world.spawn(round % 7 * 500, Dust::new);
    observer.cancel();
    Scheduled settle =
        world.schedule(
            each((Dust d) -> new Dust(d.grain() + round))
                .includeDisabled()
                .changed(Dust.class)
                .named("settle"));
    world.inbox().submit(commands -> commands.spawn(new Dust(round)));
    world.tick(0.1);
    settle.remove();
    world.run(visit((Life _) -> {}).changed(Life.class));
    for (Entity grain : dust) {
      world.destroy(grain);
    }
    world.query(Dust.class).destroy();
    world.query(Life.class).remove(Thirsty.class);
    world.find("animal " + (world.resource(Tally.class).births - 1)).ifPresent(world::destroy);
  }

  private void ask(String request) {
    try (InputStream answer = inspector.url().resolve("api/" + request).toURL().openStream()) {
      answer.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException("The inspector did not answer " + request, e);
    }
  }

  private static Figures figures(World world) {
    return new Figures(world.count(), world.run(measure(Crowd::near).mean()));
  }
}
