package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Commands;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.World;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Velocity;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ThreadsTest {
  private final World world = Parts.world(2);
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void systemsThatDoNotConflictRunSideBySide() {
    Entity entity = world.spawn(Parts.mover(1));
    CyclicBarrier meeting = new CyclicBarrier(2);
    world.schedule(
        each((Position p, Rank _) -> new Position(meeting.await(30, SECONDS), 0)).parallel());
    world.schedule(
        each((Velocity v, Rank _) -> new Velocity(meeting.await(30, SECONDS), 0)).parallel());
    world.tick();
    assertThat(
            List.of(world.get(entity, Position.class).x(), world.get(entity, Velocity.class).x()))
        .containsExactlyInAnyOrder(0f, 1f);
  }

  @Test
  void systemsThatConflictRunInOrderOnEachEntity() {
    Entities all = world.spawn(3, Parts::mover);
    world.schedule(each((Rank id) -> new Rank(slowly(id.value() + 1))).parallel());
    world.schedule(each((Rank id, Position _) -> new Position(slowly(id.value()), 0)).parallel());
    world.schedule(each((Rank id) -> new Rank(slowly(id.value() * 10))).parallel());
    world.tick();
    assertThat(world.get(all.get(2), Position.class)).isEqualTo(new Position(3, 0));
    assertThat(world.get(all.get(2), Rank.class)).isEqualTo(new Rank(30));
  }

  @Test
  void largeSystemIsSplitByChunkAndItsWorkersMayReadTheWorld() {
    Entities all = world.spawn(20_000, Rank::new);
    CountDownLatch bothAtWork = new CountDownLatch(2);
    world.run(
        visit(
                (Entity e, Rank id) -> {
                  assertThat(world.get(e, Rank.class)).isEqualTo(id);
                  if (id.value() == 0) {
                    slowly(0);
                  } else if (id.value() >= 1024 && threads.add(Thread.currentThread())) {
                    bothAtWork.countDown();
                    assertThat(bothAtWork.await(30, SECONDS)).isTrue();
                  }
                })
            .parallel());
    assertThat(threads).hasSize(2).contains(Thread.currentThread());
    assertThat(world.count()).isEqualTo(all.size());
  }

  @Test
  void slowSystemOnOneChunkIsSlicedAndItsCommandsKeepTheirOrder() {
    world.spawn(70, Rank::new);
    world.schedule(
        each(
                (Rank rank, Commands commands) -> {
                  threads.add(Thread.currentThread());
                  commands.spawn(new Position(rank.value(), 0));
                  return new Rank(slowly(rank.value() + 70));
                })
            .parallel());
    for (int tick = 0; tick < 6; tick++) {
      world.tick();
    }

    List<Integer> spawned = new ArrayList<>();
    world.run(visit((Position p) -> spawned.add((int) p.x())));
    assertThat(spawned).isEqualTo(IntStream.range(0, 6 * 70).boxed().toList());
    assertThat(threads).hasSize(2);
  }

  @Test
  void smallWorkAndSerialSystemsStayOnTheCallingThread() {
    world.spawn(20, Rank::new);
    world.spawn(20_000, _ -> new Position(0, 0));
    world.schedule(visit((Rank _) -> threads.add(Thread.currentThread())).parallel());
    world.schedule(visit((Position _) -> threads.add(Thread.currentThread())));
    for (int tick = 0; tick < 10; tick++) {
      world.tick();
    }
    assertThat(threads).containsExactly(Thread.currentThread());
  }

  @Test
  void secondThreadIsRefusedDuringATick() {
    Entity entity = world.spawn(new Rank(1));
    var ids = world.components(Rank.class);
    List<Runnable> calls =
        List.of(
            () -> world.get(entity, Rank.class),
            () -> ids.has(entity),
            () -> ids.set(entity, new Rank(2)),
            () -> world.destroy(entity),
            world::spawn,
            world::count,
            world::checksum,
            world::tick,
            world::close);
    world.schedule(
        once(() ->
            calls.forEach(call ->
                assertThatThrownBy(onNewThread(call)::join)
                    .cause()
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("one thread at a time"))));
    world.tick();
    assertThat(ids.get(entity)).isEqualTo(new Rank(1));
    assertThat(world.count()).isEqualTo(1);
  }

  @Test
  void secondThreadIsRefusedWhileCommandsApply() {
    Entity kept = world.spawn(new Rank(-1));
    world.spawn(200_000, Rank::new);
    AtomicInteger stage = new AtomicInteger();
    AtomicInteger admitted = new AtomicInteger();
    world.schedule(
        visit((Entity e, Rank _, Commands commands) -> commands.set(e, new Position(0, 0))));
    world.schedule(
        once((Commands commands) -> {
          commands.spawnThen(new Rank(0), (_, _) -> stage.set(2));
          stage.set(1);
        }));
    CompletableFuture<Void> reader =
        onNewThread(() -> {
          while (stage.get() < 2) {
            boolean started = stage.get() == 1;
            try {
              if (world.isAlive(kept) && started && stage.get() == 1) {
                admitted.incrementAndGet();
              }
            } catch (IllegalStateException refused) {
              assertThat(refused).hasMessageContaining("one thread at a time");
            }
          }
        });
    world.tick();
    reader.join();
    assertThat(admitted).hasValue(0);
  }

  @Test
  void parallelSystemCannotGetWhatItsNeighbourIsWriting() {
    Entity other = world.spawn(Parts.mover(1));
    world.schedule(each((Rank rank) -> new Rank(slowly(rank.value()))).parallel());
    world.schedule(
        each((Position _) -> new Position(world.get(other, Rank.class).value(), 0)).parallel());
    assertThatThrownBy(world::tick)
        .hasMessageContainingAll("Rank is being written", "Remove parallel()");
    assertThat(world.get(other, Rank.class)).isEqualTo(new Rank(1));
  }

  @Test
  void worldThatRunsInAStaticInitialiserDoesNotDeadlock() throws Exception {
    assertThat(CompletableFuture.supplyAsync(() -> Initialising.DIGITS).get(60, SECONDS))
        .isEqualTo(6);
  }

  private static final class Initialising {
    static final int DIGITS = simulate();

    private static int simulate() {
      try (World world = Parts.world(2)) {
        Entities all = world.spawn(200_000, Rank::new);
        world.run(
            each((Rank rank) -> new Rank(String.valueOf(rank.value()).length())).requireParallel());
        return world.get(all.get(199_999), Rank.class).value();
      }
    }
  }

  @Test
  void worldPassesBetweenThreadsBetweenCalls() {
    world.spawn(new Rank(1));
    onNewThread(() -> world.spawn(new Rank(2))).join();
    world.spawn(new Rank(3));
    assertThat(world.count()).isEqualTo(3);
  }

  @Test
  void changesThatOverlapAreRefusedAndNeverLost() {
    AtomicInteger made = new AtomicInteger();
    Runnable spawner =
        () -> {
          for (int i = 0; i < 30_000; i++) {
            try {
              world.spawn(Parts.mover(i));
              made.incrementAndGet();
            } catch (IllegalStateException refused) {
              assertThat(refused).hasMessageContaining("one thread at a time");
            }
          }
        };
    Stream.generate(() -> onNewThread(spawner)).limit(3).toList().forEach(CompletableFuture::join);
    assertThat(world.count()).isEqualTo(made.get());
    Parts.checkInvariants(world);
  }

  private static int slowly(int value) throws InterruptedException {
    Thread.sleep(2);
    return value;
  }

  private static CompletableFuture<Void> onNewThread(Runnable call) {
    return CompletableFuture.runAsync(call, task -> new Thread(task).start());
  }
}
