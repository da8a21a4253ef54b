package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.measure;
import static dev.furrow.Systems.once;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.furrow.Entity;
import dev.furrow.Group;
import dev.furrow.Lookup;
import dev.furrow.Runner;
import dev.furrow.Scheduled;
import dev.furrow.World;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Target;
import dev.furrow.world.Parts.Velocity;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Where systems run, and what is recorded of them. A wait that times out fails the system that
 * waits.
 */
class ExecutorTest {
  private static <T> T after(CountDownLatch latch, T value) throws InterruptedException {
    assertThat(latch.await(30, SECONDS)).isTrue();
    return value;
  }

  private static <T> T release(CountDownLatch latch, T value) {
    latch.countDown();
    return value;
  }

  /** Schedules two systems that each wait for the other. */
  private static void scheduleMeeting(World world, Runnable atMeeting) {
    CyclicBarrier both = new CyclicBarrier(2);
    for (int i = 0; i < 2; i++) {
      world.schedule(
          once(
                  () -> {
                    both.await(30, SECONDS);
                    atMeeting.run();
                  })
              .parallel());
    }
  }

  @Test
  void systemWaitsOnlyForThoseThatItDependsOn() {
    CountDownLatch chainEnded = new CountDownLatch(1);
    try (World world = Parts.world(2)) {
      Entity entity = world.spawn(Parts.mover(1), new Target(Entity.NONE, 0, (byte) 0));
      world.schedule(each((Rank r) -> after(chainEnded, new Rank(7))).parallel());
      world.schedule(
          each((Velocity v) -> release(new CountDownLatch(1), new Velocity(5, 0))).parallel());
      world.schedule(
          each((Entity e, Lookup<Velocity> all) ->
                  release(chainEnded, new Position(all.get(e).x(), 0)))
              .typed(Velocity.class)
              .parallel());
      world.schedule(
          each((Rank r, Position p) -> after(chainEnded, new Velocity(r.value(), p.x())))
              .parallel());
      world.tick();
      assertThat(world.get(entity, Velocity.class)).isEqualTo(new Velocity(7, 5));
    }
  }

  @Test
  void usersPoolRunsTheWorkAndStaysOpen() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    try (ForkJoinPool pool = new ForkJoinPool(1)) {
      try (World world = World.builder().pool(pool).build()) {
        Runner runner = Runner.of(world, 1);
        scheduleMeeting(
            world,
            () -> {
              threads.add(Thread.currentThread());
              assertThat(world.count()).isZero();
              runner.stop();
            });
        runner.run();
      }
      assertThat(threads)
          .containsExactlyInAnyOrder(
              Thread.currentThread(), pool.submit(Thread::currentThread).join());
    }
  }

  @Test
  void otherTasksOfTheUsersPoolMayNotReadDuringATick() {
    try (ForkJoinPool pool = new ForkJoinPool(2);
        World world = World.builder().pool(pool).build()) {
      CountDownLatch tried = new CountDownLatch(1);
      List<Throwable> refusals = new ArrayList<>();
      world.run(
          once(() -> {
            pool.execute(() -> release(tried, refusals.add(catchThrowable(world::count))));
            after(tried, 0);
          }));
      assertThat(refusals.getFirst()).hasMessageContaining("one thread at a time");
    }
  }

  @Test
  void poolThatNeverRunsRefusesOrRunsInPlaceChangesNothing() {
    List<Runnable> neverRun = new ArrayList<>();
    Executor refusing =
        _ -> {
          throw new RejectedExecutionException();
        };
    Set<Long> checksums = new HashSet<>();
    for (Executor pool : List.of(neverRun::add, refusing, Runnable::run)) {
      try (World world = World.builder().threads(3).pool(pool).build()) {
        world.spawn(10_000, Parts::mover);
        for (int i = 0; i < 2; i++) {
          world.schedule(
              each((Position p) -> release(new CountDownLatch(1), new Position(p.x() + 1, p.y())))
                  .parallel());
        }
        IntStream.range(0, 5).forEach(_ -> world.tick());
        checksums.add(world.checksum());
        assertThat(world.run(measure(Position::x).min())).isEqualTo(10);
      }
    }
    assertThat(checksums).hasSize(1);
    assertThat(neverRun).hasSize(2);
    neverRun.forEach(Runnable::run);
  }

  @Test
  void interruptedCallerFinishesTheTickAndKeepsItsFlag() {
    Thread caller = Thread.currentThread();
    try (World world = Parts.world(2)) {
      scheduleMeeting(
          world,
          () -> {
            if (Thread.currentThread().equals(caller)) {
              caller.interrupt();
            }
          });
      world.tick();
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void eachSystemIsCountedTimedAndRecorded(@TempDir Path folder) throws Exception {
    try (World world = World.create();
        Recording recording = new Recording()) {
      world.spawn(2_000, Parts::mover);
      Scheduled idle = world.schedule(once(() -> {}).named("idle"));
      Scheduled move =
          world.schedule(
              each((Position p) -> new Position(p.y(), p.x())).named("move").in(Group.CLEANUP));
      idle.disable();
      world.tick();
      recording.start();
      world.tick();
      world.tick();
      recording.stop();
      recording.dump(folder.resolve("run.jfr"));
      List<RecordedEvent> events = RecordingFile.readAllEvents(folder.resolve("run.jfr"));

      assertThat(List.of(idle.runs(), move.runs())).containsExactly(0L, 3L);
      assertThat(idle.time()).isZero();
      assertThat(move.time()).isPositive().isEqualTo(world.group(Group.CLEANUP).time());
      assertThat(events)
          .filteredOn(event -> event.getEventType().getName().equals("dev.furrow.System"))
          .extracting(event ->
              event.getString("group")
                  + " "
                  + event.getString("system")
                  + " "
                  + event.getLong("tick"))
          .containsExactlyInAnyOrder("Cleanup move 1", "Cleanup move 2");
      assertThat(events)
          .filteredOn(event -> event.getEventType().getName().equals("dev.furrow.Tick"))
          .extracting(event -> event.getLong("entities"))
          .containsExactly(2_000L, 2_000L);
    }
  }
}
