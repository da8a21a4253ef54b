package dev.furrow.snapshot;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Runner;
import dev.furrow.SystemException;
import dev.furrow.SystemSpec;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.app.App;
import dev.furrow.app.Provider;
import dev.furrow.logic.Actor;
import dev.furrow.logic.Logic;
import dev.furrow.logic.Logics;
import dev.furrow.spi.Host;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SelfTestTest {
  record Heat(double degrees) implements Component {}

  record Echo(double degrees) implements Component {}

  record Spark() implements Component {}

  static final class Dreamer extends Logic {
    long dream;

    @Override
    protected void run(Actor self) {
      dream = COUNTER.incrementAndGet();
    }
  }

  private static final AtomicLong COUNTER = new AtomicLong();

  private final World world = World.builder().threads(2).build();
  private final Entity first = world.spawn(new Heat(1), new Echo(0));

  @AfterEach
  void close() {
    world.close();
  }

  static Stream<SystemSpec> cheats() {
    List<Double> seen = new ArrayList<>();
    return Stream.of(
        each((Heat _) -> new Heat(COUNTER.incrementAndGet())),
        each((Heat _) -> new Heat(Math.random())),
        each((Heat _) -> new Heat(System.nanoTime() % 1_000_000_000)),
        each((Heat heat) -> {
          seen.add(heat.degrees());
          return new Heat(seen.size());
        }));
  }

  @ParameterizedTest
  @MethodSource("cheats")
  void namesTheSystemAndNotThoseThatPassItsResultOn(SystemSpec cheat) {
    world.tick(1);

    DivergenceException caught = caughtAmongHonest(cheat);

    assertThat(caught.systems()).containsExactly("cheat");
    assertThat(caught.tick()).isEqualTo(1);
    assertThat(caught)
        .hasMessageContainingAll("Tick 1", "cheat had two", "Entity " + first, "Heat.degrees");
  }

  @Test
  void namesASystemWhoseCommandsDiffer() {
    assertThat(caughtAmongHonest(once((Commands c) -> c.set(first, new Heat(Math.random())))))
        .hasMessageContainingAll("the commands of cheat had", "Heat.degrees");
  }

  @Test
  void namesASystemThatGivesCommandsOnlySometimes() {
    AtomicInteger runs = new AtomicInteger();
    SystemSpec cheat =
        once((Commands commands) -> {
          if (runs.incrementAndGet() % 2 == 0) {
            commands.spawn(new Spark());
          }
        });

    assertThat(caughtAmongHonest(cheat).systems()).containsExactly("cheat");
  }

  @Test
  void namesAnObserverThatTheInboxSetOff() {
    world.onAdd(
        Spark.class, (entity, _, commands) -> commands.set(entity, new Heat(Math.random())));
    try (var _ = SelfTest.of(world)) {
      world.inbox().submit(commands -> commands.spawn(new Spark()));

      assertThat(caught().systems()).containsExactly("onAdd(Spark)");
    }
  }

  @Test
  void namesTheGroupOfALogic() {
    Logics.of(world).actor(first).add(new Dreamer());
    try (var _ = SelfTest.of(world)) {
      assertThat(caught()).hasMessageContainingAll("logics in Update had", "dream");
    }
  }

  @Test
  void namesAParallelSystemWhoseRowsRace() {
    world.spawn(5_000, _ -> new Heat(0));
    SystemSpec racy = each((Heat _) -> new Heat(COUNTER.incrementAndGet())).parallel();

    assertThat(caughtAmongHonest(racy).systems()).containsExactly("cheat");
  }

  @Test
  void namesTheWritersWhenTheTracesAgree() {
    AtomicInteger runs = new AtomicInteger();
    world.schedule(each((Heat _) -> new Heat(0)).named("bystander"));
    world.schedule(each((Echo _) -> new Echo(Math.min(runs.getAndIncrement(), 1))).named("lazy"));
    try (var _ = SelfTest.of(world)) {
      DivergenceException caught = caught();

      assertThat(caught.systems()).containsExactly("lazy");
      assertThat(caught).hasMessageContainingAll("Echo.degrees", "written by lazy");
    }
  }

  @Test
  void namesASystemThatThrowsOnlyInTheRerunAndKeepsTheFirstRun() {
    world.schedule(each((Heat _) -> new Heat(7)));
    world.schedule(once((Tick tick) -> assertThat(tick.isReplay()).isFalse()).named("shy"));
    world.schedule(each((Echo _) -> new Echo(8)));
    try (SelfTest test = SelfTest.of(world)) {
      assertThat(caught())
          .hasMessageContaining("shy threw")
          .hasCauseInstanceOf(SystemException.class);
      assertThat(world.get(first, Echo.class)).isEqualTo(new Echo(8));
      assertThat(Host.of(world).tickNumber()).isEqualTo(1);
      assertThat(test.passed()).isZero();
    }
  }

  @Test
  void aFailureOfTheFirstRunIsThrownAsItIs() {
    world.schedule(once(() -> List.of().getFirst()));
    try (var _ = SelfTest.of(world)) {
      assertThatThrownBy(() -> world.tick(1)).isInstanceOf(SystemException.class);
    }
  }

  @Test
  void anHonestWorldPassesAndEndsAsWithoutTheMode() throws IOException {
    try (World plain = Farm.stocked(World.builder().seed(3), 100);
        World tested = Farm.stocked(World.builder().seed(3), 100);
        SelfTest test = SelfTest.of(tested)) {
      for (World farm : List.of(plain, tested)) {
        farm.schedule(
            once(() -> farm.inbox().send(new Farm.Born(Entity.NONE, "echo"))).named("post"));
        for (int tick = 0; tick < 12; tick++) {
          farm.inbox().submit(commands -> commands.spawn(Farm.CALF));
          farm.tick(0.1);
        }
        Runner.of(farm, 0.1).unpaced().run(3);
      }

      assertThat(test.passed()).isEqualTo(15);
      assertThat(tested.checksum()).isEqualTo(plain.checksum());
      assertThat(Diff.between(tested, plain)).isEmpty();
    }
  }

  @Test
  void callbacksAndMutableValuesFromTheInboxArriveOnce() {
    world.schedule(visit((Farm.Diary diary) -> diary.counts[0]++));
    List<Entity> born = new ArrayList<>();
    Farm.Diary diary = new Farm.Diary();
    try (SelfTest test = SelfTest.of(world)) {
      world.inbox().submit(commands -> commands.spawn(diary));
      world.tick(1);
      world.inbox().submit(commands -> commands.spawnThen(new Spark(), (e, _) -> born.add(e)));
      world.tick(1);

      assertThat(test.passed()).isEqualTo(2);
      assertThat(diary.counts[0]).isEqualTo(2);
      assertThat(born).hasSize(1);
    }
  }

  @Test
  void aTickThatDrainsAuthoredBatchesRunsOnce() {
    try (App app = App.builder().manual().build()) {
      app.start();
      try (SelfTest test = SelfTest.of(app.world())) {
        app.world().tick(1);
        app.authoring().add(Provider.of("test", 0).set(new Spark()));
        app.world().tick(1);
        app.world().tick(1);

        assertThat(List.of(test.passed(), test.skipped(), app.world().count()))
            .containsExactly(2L, 1L, 1L);
      }
    }
  }

  @Test
  void aWorldHasOneWatcherAtATime() throws IOException {
    SelfTest test = SelfTest.of(world);
    assertThatThrownBy(() -> Journal.record(world, OutputStream.nullOutputStream()))
        .hasMessage(
            "Cannot start a journal: this world has a self-test already. Close that first.");
    test.close();
    try (Journal journal = Journal.record(world, OutputStream.nullOutputStream())) {
      test.close();
      assertThatThrownBy(() -> SelfTest.of(world)).hasMessageContaining("has a journal already");
      assertThat(journal.isRecording()).isTrue();
    }
  }

  private DivergenceException caughtAmongHonest(SystemSpec cheat) {
    world.schedule(each((Heat heat) -> new Heat(heat.degrees() + 1)).named("before"));
    world.schedule(cheat.named("cheat"));
    world.schedule(each((Heat heat, Echo _) -> new Echo(heat.degrees())).named("after"));
    world.schedule(once((Commands commands) -> commands.spawn(new Echo(0))).named("breed"));
    try (var _ = SelfTest.of(world)) {
      return caught();
    }
  }

  private DivergenceException caught() {
    return catchThrowableOfType(DivergenceException.class, () -> world.tick(1));
  }
}
