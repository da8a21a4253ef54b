package dev.furrow.inspector;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.visit;
import static dev.furrow.inspector.Client.field;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.Group;
import dev.furrow.Runner;
import dev.furrow.World;
import dev.furrow.inspector.Village.Position;
import dev.furrow.inspector.Village.Velocity;
import dev.furrow.snapshot.Rollback;
import dev.furrow.spi.view.EntityFacts;
import dev.furrow.spi.view.Viewing;
import dev.furrow.spi.view.WorldView;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InterferenceTest {
  @Test
  void eachAnswerIsOfOneMomentBetweenTicks() {
    try (World world = World.create()) {
      world.spawn(5_000, _ -> new Position(0, 0));
      world.schedule(each((Position p) -> new Position(p.x() + 1, p.y())));
      world.schedule(each((Position p) -> new Position(p.x(), p.y() + 1)).in(Group.LATE_UPDATE));
      Client client = Client.of(world);
      try (var _ = Runner.of(world, 1).unpaced().start()) {
        Client.await(() -> client.state().equals("RUNNING"));
        for (int i = 0; i < 3; i++) {
          var frame =
              client.picture("x", field(Position.class, "x"), "y", field(Position.class, "y"));
          long tick = frame.summary().get("tick").asLong();

          assertThat(frame.points())
              .hasSize(5_000)
              .allMatch(p -> p.x() == (double) tick && p.y() == p.x());
        }
      }
    }
  }

  /** The reader has no server and no rests, so it is in the world at every chance. */
  @ParameterizedTest
  @CsvSource({"1,1,true", "2,2,true", "3,8,true", "4,1,false", "5,2,false", "6,8,false"})
  void aProgramThatIsReadAllTheTimeNeitherFailsNorChanges(long seed, int threads, boolean simd) {
    try (World alone = World.create();
        World watched = World.builder().threads(threads).simd(simd).build()) {
      AtomicLong reads = new AtomicLong();
      AtomicBoolean done = new AtomicBoolean();
      Viewing viewing = Viewing.of(watched);
      CompletableFuture<Void> reader =
          CompletableFuture.runAsync(
              () -> {
                while (!done.get()) {
                  reads.addAndGet(viewing.tryRead(InterferenceTest::readAll) ? 1 : 0);
                  java.util.concurrent.locks.LockSupport.parkNanos(20_000);
                }
              },
              task -> Thread.ofPlatform().daemon().start(task));

      List<Long> checksums =
          play(
              watched,
              seed,
              () -> {
                long before = reads.get();
                Client.await(() -> reads.get() > before || reader.isDone());
              });
      done.set(true);

      reader.join();
      assertThat(checksums).isEqualTo(play(alone, seed, () -> {}));
    }
  }

  private static void readAll(WorldView view) {
    EntityPage page = EntityPage.of(view, new Search(""), 0, 5);
    assertThat(page.total()).isEqualTo(view.count());
    page.rows()
        .forEach(
            row -> assertThat(EntityFacts.of(view, Search.handleIn(row.handle()))).isNotNull());
    assertThat(Memory.of(view, 0).total().entities()).isEqualTo(view.count());
    assertThat(view.plan()).isNotNull();
  }

  private static List<Long> play(World world, long seed, Runnable rest) {
    Random random = new Random(seed);
    new Village(world);
    world.schedule(each(Village::walk));
    world.schedule(
        visit((Entity e, Velocity v, Edit edit) ->
            edit.set(e, new Velocity(v.y(), v.x()), new Village.Asleep())));
    List<Entity> living = new ArrayList<>();
    List<Long> checksums = new ArrayList<>();
    try (Rollback ring = Rollback.of(world, 2)) {
      for (int step = 1; step <= 3_000; step++) {
        switch (living.isEmpty() ? 0 : random.nextInt(8)) {
          case 0, 1, 2 -> living.add(world.spawn(new Position(step, 0), new Velocity(1, 2)));
          case 3, 4 -> world.destroy(living.remove(random.nextInt(living.size())));
          case 5 -> world.remove(living.getLast(), Village.Asleep.class);
          case 6 -> checksums.add((long) world.get(living.getLast(), Position.class).hashCode());
          default -> world.tick();
        }
        if (step % 100 == 0) {
          rest.run();
          ring.restore(ring.capture());
          checksums.add(world.checksum());
        }
      }
    }
    return checksums;
  }
}
