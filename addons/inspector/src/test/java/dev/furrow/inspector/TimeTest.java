package dev.furrow.inspector;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.inspector.Client.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Entity;
import dev.furrow.Runner;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.inspector.Village.Position;
import dev.furrow.snapshot.Rollback;
import java.io.UncheckedIOException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TimeTest {
  private final World world = World.builder().threads(1).build();
  private final AtomicLong ticks = new AtomicLong();
  private final AtomicBoolean goesOn = new AtomicBoolean(true);
  private final Inspector inspector = Inspector.startQuietly(world);
  private final Client client = new Client(inspector.url());

  @BeforeEach
  void count() {
    AtomicLong counter = ticks;
    world.schedule(
        once((Tick _) -> {
          counter.incrementAndGet();
          LockSupport.parkNanos(200_000);
        }));
  }

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void pausesStepsAndResumesAPlainLoop() throws Exception {
    Future<?> loop = inBackground(this::loop);

    pauseStepAndResume();

    goesOn.set(false);
    loop.get();
    assertThat(client.get("timeline").get("ticks")).isNotEmpty();
  }

  @Test
  void doesTheSameThroughARunnerWhichCanStillBeStopped() {
    try (Runner runner = Runner.of(world, 1).unpaced().start()) {
      pauseStepAndResume();

      client.post("pause");
      assertThat(runner.isPaused()).isTrue();
    }
  }

  @Test
  void aPauseBeforeTheFirstTickHoldsARunnerThatStartsLater() {
    inspector.pause();
    try (Runner runner = Runner.of(world, 1).unpaced().start()) {
      assertThat(client.post("step").get("tick").asLong()).isEqualTo(1);

      inspector.close();
      assertThat(runner.isPaused()).isFalse();
    }
  }

  @Test
  void aSystemCanPauseItsWorldAndClosingLetsItGoOn() throws Exception {
    Inspector own = inspector;
    world.schedule(
        once((Tick tick) -> {
          if (tick.number() == 4) {
            own.pause();
          }
        }));
    Future<?> program = inBackground(() -> IntStream.range(0, 20).forEach(_ -> world.tick()));

    await(() -> client.state().equals("PAUSED"));
    assertThat(client.tick()).isEqualTo(5);
    inspector.close();

    program.get();
    assertThat(ticks).hasValue(20);
  }

  @Test
  void anInterruptEndsTheWaitAndIsKept() {
    inspector.pause();
    Thread.currentThread().interrupt();

    world.tick();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(ticks).hasValue(1);
  }

  @Test
  void answersWhileTheProgramIsIdleAndSaysWhenItIsInATick() throws Exception {
    assertThat(client.state()).isEqualTo("IDLE");
    world.spawn(new Position(1, 2));
    assertThat(client.handles()).containsExactly("0v1");

    Semaphore inTick = new Semaphore(0);
    world.schedule(once((Tick _) -> inTick.acquire()));
    Future<?> tick = inBackground(world::tick);
    await(inTick::hasQueuedThreads);
    assertThat(client.state()).isEqualTo("BUSY");
    inTick.release();

    assertThat(client.tick()).isEqualTo(1);
    tick.get();
  }

  @Test
  void looksBackThroughARingWithoutRewinding() {
    Entity walker = Village.crowd(world, 1).get(0);
    world.schedule(each(Village::walk));
    try (Rollback ring = Rollback.of(world, 3)) {
      for (int i = 0; i < 5; i++) {
        world.tick();
        ring.capture();
      }
      long checksum = world.checksum();

      assertThat(client.get("status").get("past").toString()).isEqualTo("[3,4,5]");
      assertThat(client.describe(walker, "at", 3)).contains("[x=0.0, y=3.0]");
      assertThat(client.describe(walker, "at", 5)).contains("[x=0.0, y=5.0]");
      assertThat(client.send("GET", "api/entities", "at", 2).statusCode()).isEqualTo(404);
      assertThat(world.checksum()).isEqualTo(checksum);

      world.set(walker, new Position(8, 8));
      ring.capture();
      assertThat(client.describe(walker, "at", 5)).contains("[x=8.0, y=8.0]");
    }
    assertThat(client.get("status").get("past")).isEmpty();
  }

  @Test
  void startsAndClosesWhileAnotherThreadIsInATick() throws Exception {
    Semaphore entered = new Semaphore(0);
    Semaphore leave = new Semaphore(0);
    world.schedule(
        once((Tick _) -> {
          entered.release();
          leave.acquireUninterruptibly();
        }));
    Future<?> tick = inBackground(world::tick);
    entered.acquire();

    try (Inspector late = Inspector.startQuietly(world)) {
      assertThat(new Client(late.url()).state()).isEqualTo("BUSY");
    } finally {
      leave.release();
      tick.get();
    }
  }

  @Test
  void endsWithItsWorld() {
    world.close();

    assertThatThrownBy(client::state).isInstanceOf(UncheckedIOException.class);
    assertThatThrownBy(() -> Inspector.start(world)).hasMessageContaining("closed");
  }

  private void pauseStepAndResume() {
    await(() -> client.state().equals("RUNNING"));
    assertThat(client.post("pause").get("state").asString()).isEqualTo("PAUSED");
    // A tick that had been let through may not have begun yet.
    long pausedAt = client.post("step").get("tick").asLong();

    for (int step = 1; step <= 3; step++) {
      client.post("step");
      assertThat(client.tick()).isEqualTo(pausedAt + step);
    }
    assertThat(ticks).hasValue(pausedAt + 3);

    client.post("resume");
    await(() -> ticks.get() > pausedAt + 10);
  }

  private void loop() {
    while (goesOn.get()) {
      world.tick();
    }
  }

  private static Future<?> inBackground(Runnable program) {
    FutureTask<?> task = new FutureTask<>(program, null);
    Thread.ofPlatform().daemon().start(task);
    return task;
  }
}
