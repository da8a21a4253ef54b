package dev.furrow.snapshot;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Bundle;
import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Group;
import dev.furrow.SystemException;
import dev.furrow.Tick;
import dev.furrow.Transient;
import dev.furrow.World;
import dev.furrow.app.App;
import dev.furrow.app.Provider;
import dev.furrow.app.Scene;
import dev.furrow.logic.Logics;
import dev.furrow.snapshot.Farm.Age;
import dev.furrow.snapshot.Farm.Mood;
import dev.furrow.spi.Host;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JournalTest {
  record Elder(Age age, Mood mood) implements Bundle {}

  @Transient
  record Sprite() implements Component {}

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  static Stream<Named<BiConsumer<World, Entity>>> inputs() {
    return Stream.of(
        input("nothing", (_, _) -> {}),
        input("a spawn", (world, _) -> world.spawn(Farm.CALF)),
        input("a destroy", World::destroy),
        input("a mutable resource", (world, _) -> world.resource(Farm.Ledger.class).sum++),
        input("a logic's field", (world, cow) -> world.get(cow, Pen.class).fidget.pokes++),
        input("an event", (world, cow) -> world.send(new Farm.Born(cow, "sent"))),
        input("a disabled system", (world, _) -> world.systems().get(1).disable()),
        input("a draw", (world, _) -> world.rng().nextLong()),
        input("a restore", (world, _) -> rewindOneTick(world)),
        input("a logic's mail", (world, cow) -> Logics.send(world.inbox(), cow, new Farm.Poke(2))),
        batch("a callback", (c, _) -> c.spawnThen(new Age(1), (e, then) -> then.set(e, Mood.CALM))),
        batch("a mutable value", (c, cow) -> c.set(cow, new Farm.Diary())),
        batch("a bundle's class", (c, cow) -> c.remove(cow, Elder.class)),
        input(
            "a query",
            (w, _) -> w.inbox().submit(c -> c.removeAll(w.query(Age.class), Mood.class))),
        input(
            "a copy",
            (world, _) -> {
              Entity original = world.spawn(new Age(1), Mood.CALM);
              world.inbox().submit(commands -> commands.copy(original, new Age(4)));
            }),
        batch("plain calls", JournalTest::callEverything));
  }

  /** Lets a test reach a logic. */
  static final class Pen implements Component {
    final Farm.Fidget fidget = new Farm.Fidget(0.5f);
  }

  @ParameterizedTest
  @MethodSource("inputs")
  void inputBetweenTicksIsReplayed(BiConsumer<World, Entity> input) throws IOException {
    try (World world = Farm.stocked(World.builder(), 30);
        World other = Farm.empty(World.builder().threads(1))) {
      other.register(Pen.class);
      Pen pen = new Pen();
      Entity cow = world.spawn(new Age(3), pen);
      Logics.of(world).actor(cow).add(pen.fidget);
      try (var _ = Journal.record(world, bytes)) {
        Farm.run(world, 2);
        input.accept(world, cow);
        Farm.run(world, 3);
      }

      try (Replay replay = replay(other)) {
        assertThat(replay.finish()).isGreaterThanOrEqualTo(5);
        assertThat(replay.isTruncated()).isFalse();
      }
      assertThat(Diff.between(other, world)).isEmpty();
      assertThat(Farm.run(other, 2)).isEqualTo(Farm.run(world, 2));
    }
  }

  @Test
  void aFileReplaysStepByStepWithItsOwnSteps(@TempDir Path folder) throws IOException {
    List<Long> sums = new ArrayList<>();
    try (World world = Farm.stocked(World.builder().seed(1), 2_500);
        World other = Farm.empty(World.builder().seed(2))) {
      world.inbox().submit(commands -> commands.spawn(new Age(99)));
      try (var _ = Journal.record(world, folder.resolve("run"))) {
        for (int tick = 0; tick < 12; tick++) {
          world.tick(0.03 * tick);
          sums.add(world.checksum());
          world.spawn(Farm.CALF);
        }
      }

      try (Replay replay = Replay.of(other, folder.resolve("run"))) {
        for (long sum : sums) {
          assertThat(replay.step()).isTrue();
          assertThat(other.checksum()).isEqualTo(sum);
        }
        assertThat(replay.step()).isFalse();
        assertThat(other.checksum()).isEqualTo(world.checksum());
      }
    }
  }

  @Test
  void callsTakeFewBytesAndAChangeOnlyItsChunk() throws IOException {
    try (World world = ageless()) {
      Entity one = world.spawn(50_000, Age::new).get(20_000);
      try (var _ = Journal.record(world, bytes)) {
        assertThat(bytesOfTick(world)).isLessThan(30);
        world.inbox().submit(commands -> callEverything(commands, one));
        assertThat(bytesOfTick(world)).isLessThan(1_200);
        world.set(one, new Age(-1));
        assertThat(bytesOfTick(world)).isLessThan(6_000);
      }
    }
  }

  @Test
  void whatSystemsPostIsDeliveredOnceAndWhatOthersPostWaits() throws IOException {
    List<Boolean> replays = new ArrayList<>();
    try (World world = small();
        World other = small()) {
      for (World each : List.of(world, other)) {
        each.schedule(
            once(
                    (Tick tick) -> {
                      replays.add(tick.isReplay());
                      each.inbox().submit(commands -> commands.spawn(new Age(0)));
                    })
                .named("post"));
      }
      record(world, 3);

      try (Replay replay = replay(other)) {
        other.inbox().submit(commands -> commands.spawn(Mood.CALM));
        replay.finish();
        assertThatThrownBy(() -> other.tick(1)).hasMessageContaining("is in a replay");
      }
      other.tick(1);

      assertThat(other.count()).isEqualTo(3 + 1);
      assertThat(replays).containsExactly(false, false, false, true, true, true, false);
    }
  }

  @Test
  void authoredBatchesAreReplayedOnce(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("herd.json"),
            """
            {"entities": [{"components": {"Age": {"ticks": 20}}, "children": [{}]}]}\
            """);
    try (App app = breeder();
        App other = breeder()) {
      try (var _ = Journal.record(app.world(), bytes)) {
        Farm.run(app.world(), 1);
        app.authoring().add(Provider.of("outside", 0).set(new Age(7)));
        Farm.run(app.world(), 2);
        Scene scene = app.authoring().load(file);
        Farm.run(app.world(), 2);
        scene.unload();
        Farm.run(app.world(), 2);
      }

      try (Replay replay = replay(other.world())) {
        Provider late = Provider.of("late", 0);
        other.authoring().add(late);
        assertThatThrownBy(replay::step).hasMessageContaining("authoring has work from outside");
        other.authoring().remove(late);
        other.authoring().drain();

        assertThat(replay.finish()).isEqualTo(7);
      }
      assertThat(Farm.run(other.world(), 2)).isEqualTo(Farm.run(app.world(), 2));
    }
  }

  @Test
  @Tag("slow")
  void aJournalCutAnywhereReplaysItsWholeTicksAndSaysSo() throws IOException {
    List<Integer> ends = new ArrayList<>();
    List<Long> sums = new ArrayList<>();
    try (World world = ageless();
        World other = ageless()) {
      try (var _ = Journal.record(world, bytes)) {
        for (int tick = 0; tick < 4; tick++) {
          ends.add(bytes.size());
          sums.add(world.checksum());
          if (tick == 1) {
            world.spawn(new Age(1));
          }
          world.inbox().submit(commands -> commands.spawn(Mood.CALM));
          world.tick(1);
        }
        ends.add(bytes.size());
        sums.add(world.checksum());
      }

      for (int length = 0; length < bytes.size(); length++) {
        int kept = length;
        ByteArrayInputStream cut = new ByteArrayInputStream(bytes.toByteArray(), 0, kept);
        int whole = (int) ends.stream().filter(end -> end <= kept).count() - 1;
        if (whole < 0) {
          assertThatThrownBy(() -> Replay.of(other, cut))
              .hasMessageMatching(".*(truncated|empty).*");
          continue;
        }
        try (Replay replay = Replay.of(other, cut)) {
          assertThat(replay.finish()).isEqualTo(whole);
          assertThat(replay.isTruncated()).isTrue();
          assertThat(other.checksum()).isEqualTo(sums.get(whole));
        }
      }
    }
  }

  @Test
  void aCorruptTickIsRefusedBeforeItRuns() throws IOException {
    try (World world = small();
        World other = small()) {
      record(world, 3);
      byte[] damaged = bytes.toByteArray();
      damaged[damaged.length - 25] ^= 1;

      try (Replay replay = Replay.of(other, new ByteArrayInputStream(damaged))) {
        assertThatThrownBy(replay::finish).hasMessageContainingAll("tick 2", "corrupt");
        assertThat(Host.of(other).tickNumber()).isEqualTo(2);
      }
    }
  }

  @Test
  void aChecksumThatDiffersStopsTheReplayAtItsTick() throws IOException {
    try (World world = small();
        World other = small()) {
      Entity one = world.spawn(new Age(0));
      record(world, 4);

      try (Replay replay = replay(other)) {
        replay.step();
        other.set(one, new Age(50));

        assertThatThrownBy(replay::step)
            .isInstanceOfSatisfying(DivergenceException.class, e -> assertThat(e.tick()).isOne())
            .hasMessageContaining("checksum");
        assertThatThrownBy(replay::step).hasMessageContaining("has failed");
      }
    }
  }

  @Test
  void aStateIsNotBuiltOnOneThatDiffers() throws IOException {
    try (World world = small();
        World other = small()) {
      world.setResource(new Farm.Ledger());
      other.setResource(new Farm.Ledger());
      try (var _ = Journal.record(world, bytes)) {
        world.spawn(new Age(0));
      }

      try (Replay replay = replay(other)) {
        other.resource(Farm.Ledger.class).sum++;
        assertThatThrownBy(replay::step).isInstanceOf(DivergenceException.class);
      }
    }
  }

  @Test
  void aTickThatThrowsIsReplayedAsTheStateThatItLeft() throws IOException {
    AtomicBoolean fails = new AtomicBoolean();
    try (World world = small();
        World other = small()) {
      for (World each : List.of(world, other)) {
        each.schedule(once(() -> assertThat(fails.getAndSet(false)).isFalse()).named("frail"));
      }
      try (var _ = Journal.record(world, bytes)) {
        world.tick(1);
        world.spawn(new Age(0));
        world.inbox().submit(commands -> commands.spawn(new Age(5)));
        fails.set(true);
        assertThatThrownBy(() -> world.tick(1)).isInstanceOf(SystemException.class);
        world.tick(1);
      }

      try (Replay replay = replay(other)) {
        assertThat(replay.finish()).isEqualTo(2);
      }
      assertThat(Diff.between(other, world)).isEmpty();
    }
  }

  static Stream<Named<Consumer<World>>> unrecordable() {
    return Stream.of(
        Named.of("late", world -> world.schedule(once(() -> {}).named("late"))),
        Named.of("grow", world -> world.systems().getFirst().remove()),
        Named.of("Sprite", world -> world.spawn(new Sprite())),
        Named.of("Thread", world -> world.setResource(new Holder(Thread.currentThread()))));
  }

  record Holder(Object held) {}

  @ParameterizedTest
  @MethodSource("unrecordable")
  void whatCannotBeRecordedEndsTheJournalAndNotTheTick(Consumer<World> change) throws IOException {
    try (World world = small();
        World other = small();
        Journal journal = Journal.record(world, bytes)) {
      world.tick(1);
      change.accept(world);

      assertThatThrownBy(() -> world.tick(1))
          .isInstanceOf(SnapshotException.class)
          .hasMessageMatching("The journal has ended before tick 1.*(late|grow|Sprite|Thread).*");
      world.tick(1);

      assertThat(Host.of(world).tickNumber()).isEqualTo(3);
      assertThat(journal.isRecording()).isFalse();
      try (Replay replay = replay(other)) {
        assertThat(replay.finish()).isOne();
        assertThat(replay.isTruncated()).isTrue();
      }
    }
  }

  @Test
  void aFullDiskEndsTheJournal() throws IOException {
    AtomicBoolean isFull = new AtomicBoolean();
    OutputStream disk =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            if (isFull.get()) {
              throw new IOException("No space left on device");
            }
          }
        };
    try (World world = small();
        Journal journal = Journal.record(world, disk)) {
      isFull.set(true);

      assertThatThrownBy(() -> world.tick(1))
          .isInstanceOf(UncheckedIOException.class)
          .hasMessageContaining("No space");
      assertThat(journal.isRecording()).isFalse();
    }
  }

  @Test
  void aRefusalLeavesTheOldFile(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("run"), "old");
    try (World world = small()) {
      world.spawn(new Sprite());

      assertThatThrownBy(() -> Journal.record(world, file)).hasMessageContaining("Sprite");
      assertThat(file).hasContent("old");
    }
  }

  @Test
  void otherSystemsAndOtherFilesAreRefusedWithTheWorldUntouched() throws IOException {
    try (World world = small();
        World other = ageless()) {
      record(world, 1);
      other.spawn(new Age(1));
      byte[] before = ContinuationTest.bytes(other);

      assertThatThrownBy(() -> replay(other)).hasMessageContaining("had the system grow");
      assertThatThrownBy(() -> Replay.of(other, new ByteArrayInputStream(before)))
          .hasMessageContaining("not a Furrow journal");
      assertThat(Arrays.mismatch(ContinuationTest.bytes(other), before)).isNegative();
      other.tick(1);
    }
  }

  private static void callEverything(Commands commands, Entity cow) {
    commands.spawn(new Elder(new Age(80), Mood.CROSS), new Farm.Friend(cow, "old"));
    commands.spawn(Farm.CALF, new Age(2));
    commands.set(cow, new Farm.Asleep());
    commands.remove(cow, Farm.Asleep.class);
    commands.append(cow, new Farm.Meal((short) 1, Mood.CALM));
    commands.disable(cow, Age.class);
    commands.enable(cow);
    commands.send(new Farm.Born(cow, "posted"));
    commands.setResource(new Farm.Weather(4));
  }

  private static void rewindOneTick(World world) {
    try (Snapshot snapshot = Snapshot.of(world)) {
      world.tick(0.1);
      snapshot.restore(world);
    }
  }

  private static Named<BiConsumer<World, Entity>> input(
      String name, BiConsumer<World, Entity> input) {
    return Named.of(name, input);
  }

  private static Named<BiConsumer<World, Entity>> batch(
      String name, BiConsumer<Commands, Entity> batch) {
    return input(
        name, (world, cow) -> world.inbox().submit(commands -> batch.accept(commands, cow)));
  }

  private static World ageless() {
    World world = World.create();
    world.register(Age.class, Mood.class);
    return world;
  }

  private static World small() {
    World world = ageless();
    world.schedule(each((Age age) -> new Age(age.ticks() + 1)).named("grow"));
    return world;
  }

  /** Its system adds a provider in each fixed step. */
  private static App breeder() {
    App app =
        App.builder()
            .world(World.builder().fixedStep(0.04))
            .registrar(world -> world.register(Age.class, Mood.class))
            .manual()
            .build();
    app.start();
    app.world().schedule(each((Age age) -> new Age(age.ticks() + 1)).named("grow"));
    app.world()
        .schedule(
            once(() -> app.authoring().add(Provider.of("inside", 0).set(new Age(0))))
                .named("breed")
                .in(Group.FIXED_UPDATE));
    return app;
  }

  private void record(World world, int ticks) throws IOException {
    try (var _ = Journal.record(world, bytes)) {
      Farm.run(world, ticks);
    }
  }

  private Replay replay(World world) throws IOException {
    return Replay.of(world, new ByteArrayInputStream(bytes.toByteArray()));
  }

  private int bytesOfTick(World world) {
    int before = bytes.size();
    world.tick(1);
    return bytes.size() - before;
  }
}
