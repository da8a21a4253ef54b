package dev.furrow.snapshot;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Codec;
import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.EventReader;
import dev.furrow.Group;
import dev.furrow.Name;
import dev.furrow.Requires;
import dev.furrow.Rng;
import dev.furrow.Tick;
import dev.furrow.Transient;
import dev.furrow.World;
import dev.furrow.app.App;
import dev.furrow.app.Converter;
import dev.furrow.app.Description;
import dev.furrow.app.Provider;
import dev.furrow.logic.Actor;
import dev.furrow.logic.Inject;
import dev.furrow.logic.Logic;
import dev.furrow.logic.Logics;
import dev.furrow.snapshot.Farm.Age;
import dev.furrow.snapshot.Farm.Born;
import dev.furrow.snapshot.Farm.Diary;
import dev.furrow.snapshot.Farm.Ledger;
import dev.furrow.snapshot.Farm.Meal;
import dev.furrow.snapshot.Farm.Mood;
import dev.furrow.snapshot.Farm.Owes;
import dev.furrow.snapshot.Farm.Place;
import dev.furrow.snapshot.Farm.Point;
import dev.furrow.snapshot.Farm.Weather;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RollbackTest {
  @Transient
  record Sprite(int frame, Object texture) implements Component {}

  @Transient
  record Voice(int channel) implements Component {
    Voice() {
      this(-1);
    }
  }

  @Requires(Voice.class)
  record Singer() implements Component {}

  @Requires(Sprite.class)
  record Drawn() implements Component {}

  record Label(String text) implements Component {}

  static final class Kiln {
    Random dice = new Random(1);
  }

  private final World world = World.builder().threads(1).build();

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void ringKeepsTheLastTicksAndACaptureReplacesTheFuture() {
    try (Rollback ring = Rollback.of(world, 3)) {
      for (int i = 0; i < 5; i++) {
        world.tick();
        ring.capture();
      }
      Snapshot last = ring.at(5);
      assertThatThrownBy(() -> ring.restore(2)).hasMessageContaining("it has from 3 to 5");

      ring.restore(3);
      assertThat(ring.ticks()).containsExactly(3L, 4L, 5L);
      world.tick();
      ring.capture();

      assertThat(ring.ticks()).containsExactly(3L, 4L);
      assertThatThrownBy(last::count).hasMessageContaining("no longer has tick 5");
    }
  }

  @Test
  void systemsCanTellAReplay() {
    List<String> seen = new ArrayList<>();
    world.schedule(
        once((Tick tick) -> seen.add(tick.number() + (tick.isReplay() ? " again" : ""))));
    world.schedule(
        once((Tick tick) -> seen.add(tick.isReplay() ? "fixed again" : "fixed"))
            .in(Group.named("f").fixedStep(2)));
    world.tick();
    try (Snapshot snapshot = Snapshot.of(world)) {
      world.tick();
      snapshot.restore(world);
      world.tick();
      world.tick();
    }

    assertThat(seen).containsExactly("0", "1", "fixed", "1 again", "fixed again", "2");
  }

  @Test
  void localComponentsStayAsTheyAreNowAndThoseOfVanishingEntitiesAreReleased() {
    List<Integer> released = new ArrayList<>();
    world.onRemove(Sprite.class, (_, sprite, _) -> released.add(sprite.frame()));
    Entity changed = world.spawn(new Age(1), new Sprite(1, new Object()));
    Entity gained = world.spawn(new Age(2));
    Entity lost = world.spawn(new Age(3), new Sprite(3, null));
    Entity died = world.spawn(new Age(4), new Sprite(4, null));
    Snapshot snapshot = Snapshot.of(world);
    world.set(changed, new Age(9), new Sprite(10, "new"));
    world.set(gained, new Sprite(20, null));
    world.remove(lost, Sprite.class);
    world.destroy(died);
    world.spawn(new Sprite(50, null));

    snapshot.restore(world);

    assertThat(world.get(changed, Age.class)).isEqualTo(new Age(1));
    assertThat(world.get(changed, Sprite.class)).isEqualTo(new Sprite(10, "new"));
    assertThat(world.query(Sprite.class).entities()).containsExactlyInAnyOrder(changed, gained);
    assertThat(world.isAlive(died)).isTrue();
    assertThat(released).containsExactly(3, 4, 50);
  }

  @Test
  void requiredLocalComponentIsReleasedOnceAndComesBackAsItsDefault() {
    List<Integer> released = new ArrayList<>();
    world.onRemove(Voice.class, (_, voice, _) -> released.add(voice.channel()));
    Entity stays = world.spawn(new Singer(), new Voice(1));
    Entity died = world.spawn(new Singer(), new Voice(2));
    try (Snapshot snapshot = Snapshot.of(world)) {
      world.destroy(died);
      world.spawn(new Singer(), new Voice(3));

      snapshot.restore(world);
    }

    assertThat(released).containsExactly(2, 3);
    assertThat(world.get(stays, Voice.class)).isEqualTo(new Voice(1));
    assertThat(world.get(died, Voice.class)).isEqualTo(new Voice());
  }

  @Test
  void oldSnapshotIsReadAsItWasEvenOnceTheWorldHasClosed() {
    Ledger ledger = new Ledger();
    Diary diary = new Diary();
    diary.lines.add("old");
    ledger.note("a", 1);
    world.setResource(ledger);
    Entity one = world.spawn(new Age(1), diary, new Meal((short) 1, Mood.CALM));
    Entity two =
        world.spawn(
            new Age(2),
            new Diary(),
            new Meal((short) 2, Mood.CROSS),
            new Meal((short) 3, Mood.CALM));
    world.link(two, new Owes(5), one);
    Snapshot snapshot = Snapshot.of(world);
    diary.lines.add("new");
    ledger.note("b", 2);
    world.destroy(one);
    Entity later = world.spawn(new Age(3));
    world.close();

    List<Age> ages = new ArrayList<>();
    snapshot.forEach(Age.class, (_, age) -> ages.add(age));
    assertThat(ages).containsExactlyInAnyOrder(new Age(1), new Age(2));
    assertThat(snapshot.get(one, Diary.class).lines).containsExactly("old");
    assertThat(snapshot.multi(two, Meal.class))
        .map(Meal::grams)
        .containsExactly((short) 2, (short) 3);
    assertThat(snapshot.links(two, Owes.class)).isEqualTo(Map.of(one, new Owes(5)));
    assertThat(snapshot.resource(Ledger.class).orElseThrow().tally).containsOnlyKeys("a");
    assertThat(snapshot.isAlive(later)).isFalse();
    assertThatThrownBy(() -> snapshot.get(one, Mood.class)).hasMessageContaining("had no Mood");
    assertThat(diary.lines).hasSize(2);
    snapshot.close();
    assertThatThrownBy(snapshot::count).hasMessageContaining("closed");
  }

  @Test
  void stateThatCannotBeKeptIsNamedUntilItHasACodec() {
    Kiln kiln = new Kiln();
    world.setResource(kiln);

    assertThatThrownBy(() -> Snapshot.of(world))
        .hasMessageStartingWith("Cannot save Kiln.dice: it holds a java.util.Random.");

    world.register(Codec.ofTransient(Random.class));
    Snapshot.of(world).restore(world);
    assertThat(world.resource(Kiln.class)).isSameAs(kiln);
  }

  @Test
  void namesAndParentsAreFoundAfterARestore() {
    Entity parent = world.spawn(new Name("parent"), new Age(1));
    Entity child = world.spawn(new Name("child"), new Age(0));
    world.setParent(child, parent);
    world.schedule(
        each((Age own, Age above) -> new Age(own.ticks() + above.ticks())).fromParent(Age.class));
    Snapshot snapshot = Snapshot.of(world);
    world.tick();
    world.set(parent, new Name("other"));
    assertThat(world.find("other")).contains(parent);
    world.destroy(parent);
    world.tick();

    snapshot.restore(world);
    world.tick();

    assertThat(world.find("other")).isEmpty();
    assertThat(world.find(parent, "child")).contains(child);
    assertThat(world.get(child, Age.class)).isEqualTo(new Age(1));
  }

  @Test
  void anotherWorldGetsACopyThatSharesNothing() {
    try (World first = Farm.stocked(World.builder(), 100);
        World second = Farm.empty(World.builder())) {
      Farm.run(first, 10);
      Snapshot snapshot = Snapshot.of(first);
      List<Long> expected = Farm.run(first, 10);
      long end = first.checksum();

      snapshot.restore(second);

      assertThat(Farm.run(second, 10)).isEqualTo(expected);
      assertThat(first.checksum()).isEqualTo(end);
    }
  }

  @Test
  void twoRingsOfOneWorldDoNotMisleadEachOther() {
    Entities all = world.spawn(5_000, Age::new);
    all.stream().skip(2_000).forEach(world::destroy);
    try (Rollback one = Rollback.of(world, 2);
        Rollback other = Rollback.of(world, 2)) {
      one.capture();
      long before = world.checksum();
      world.spawn(2_500, Age::new);
      world.set(all.get(0), new Age(-1));
      other.capture();
      long after = world.checksum();

      for (int i = 0; i < 2; i++) {
        one.restore(0);
        assertThat(world.checksum()).isEqualTo(before);
        other.restore(0);
        assertThat(world.checksum()).isEqualTo(after);
      }
    }
  }

  @Test
  void systemIsRefusedAndTheWorldStaysUsable() {
    Snapshot snapshot = Snapshot.of(world);

    assertThatThrownBy(() -> world.run(once((Edit _) -> snapshot.restore(world))))
        .rootCause()
        .hasMessageContaining("between ticks");
    snapshot.restore(world);
  }

  @Test
  void appReleasesProvidersThatARestoreTakesAway() {
    try (App app = App.builder().manual().context(Kiln.class, new Kiln()).build()) {
      Provider early = Provider.of("early");
      Provider late = Provider.of("late");
      app.authoring().add(early);
      app.start();
      Snapshot snapshot = Snapshot.of(app.world());
      app.authoring().create(late);

      snapshot.restore(app.world());

      assertThat(late.entity()).isEqualTo(Entity.NONE);
      assertThat(app.world().isAlive(early.entity())).isTrue();
    }
  }

  @Test
  void ringSharesUnwrittenChunksAndAllocatesNothingOnceWarm() {
    Entities all = world.spawn(100_000, Age::new);
    Entity odd = world.spawn(new Label("a"), new Diary(), new Meal((short) 1, Mood.CALM));
    world.link(odd, new Owes(1), all.get(0));
    world.disable(all.get(7));
    world.setResource(new Ledger());
    world.schedule(visit((Age _) -> {}).changed(Age.class));
    world.schedule(once(RollbackTest::read));
    var threads = ManagementFactory.getPlatformMXBean(com.sun.management.ThreadMXBean.class);
    long allocated = 0;
    try (Rollback ring = Rollback.of(world, 8)) {
      for (int round = 0; round < 400; round++) {
        world.set(all.get(round * 97 % 100_000), new Age(-round));
        world.setResource(new Weather(round));
        world.send(new Born(odd, "x"));
        world.tick();
        long before = threads.getCurrentThreadAllocatedBytes();
        long tick = ring.capture();
        if (round % 4 == 3) {
          ring.restore(tick - 1);
        }
        allocated += round < 200 ? 0 : threads.getCurrentThreadAllocatedBytes() - before;
      }

      // Less than one object a round leaves room for the JIT's own.
      assertThat(allocated).isLessThan(200 * 16);
      assertThat(ring.memoryUsed()).isLessThan(2 * 100_000 * (Integer.BYTES + Long.BYTES));
    }
  }

  @Test
  void warmRingCarriesTransientComponentsWithoutAllocating() {
    Entities all = world.spawn(2_000, Age::new);
    all.forEach(entity -> world.set(entity, new Sprite(0, "grass")));
    world.disable(all.get(3), Sprite.class);
    world.schedule(each((Sprite sprite) -> new Sprite(sprite.frame() + 1, sprite.texture())));
    var threads = ManagementFactory.getPlatformMXBean(com.sun.management.ThreadMXBean.class);
    long allocated = 0;
    try (Rollback ring = Rollback.of(world, 4)) {
      for (int round = 0; round < 100; round++) {
        long tick = ring.capture();
        world.tick();
        long before = threads.getCurrentThreadAllocatedBytes();
        ring.restore(tick);
        allocated += round < 50 ? 0 : threads.getCurrentThreadAllocatedBytes() - before;
      }
    }

    assertThat(allocated).isLessThan(50 * 16);
    assertThat(world.get(all.get(9), Sprite.class)).isEqualTo(new Sprite(100, "grass"));
    assertThat(world.isEnabled(all.get(3), Sprite.class)).isFalse();
  }

  @Test
  void codecThatThrowsLeavesAllElseRestored() {
    world.register(
        Codec.ofMutable(
            Kiln.class,
            String.class,
            _ -> "",
            Kiln::new,
            (_, _) -> {
              throw new IllegalStateException("too hot");
            }));
    int[] tally = {1};
    world.spawn(new Tally(tally));
    world.setResource(new Kiln());
    Entity painted = world.spawn(new Sprite(1, "old"));
    try (Snapshot snapshot = Snapshot.of(world)) {
      tally[0] = 2;
      world.set(painted, new Sprite(2, "new"));

      assertThatThrownBy(() -> snapshot.restore(world))
          .isInstanceOf(SnapshotException.class)
          .hasMessageContainingAll("Kiln", "too hot");
    }

    assertThat(tally).containsExactly(1);
    assertThat(world.get(painted, Sprite.class)).isEqualTo(new Sprite(2, "new"));
  }

  record Tally(Object counts) implements Component {}

  private static void read(EventReader<Born> births) {}

  record Gain(int factor) {}

  static final class Amplifier extends Logic {
    @Inject Gain gain;
    Rng dice;
    long total;

    @Override
    protected void init(Actor self) {
      gain = new Gain(gain.factor() * 10);
      dice = self.rng();
      self.subscribe(
          Gain.class,
          (actor, _) ->
              total += actor.tick().number() + (long) actor.tick().elapsed() + dice.nextInt(1000));
    }

    @Override
    protected void run(Actor self) {
      total += gain.factor() + self.poll(Gain.class).size();
    }
  }

  static final class Ranked {
    final AtomicInteger a = new AtomicInteger(1);
    final AtomicInteger b = new AtomicInteger(2);
    final TreeSet<AtomicInteger> order = new TreeSet<>(Comparator.comparingInt(AtomicInteger::get));
  }

  record Recent(Map<String, String> entries) {}

  @Test
  void logicsKeepTheirTickTheirInjectedFieldsAndTheWorldsGenerator() throws IOException {
    world.setResource(new Gain(2));
    Actor actor =
        Logics.of(world).spawn(1, draft -> draft.add(new Amplifier())).stream()
            .map(Logics.of(world)::actor)
            .findFirst()
            .orElseThrow();
    world.tick(50);
    world.tick(1);
    Snapshot snapshot = Snapshot.of(world);
    byte[] file = ContinuationTest.bytes(world);
    LongSupplier goOn =
        () -> {
          actor.send(new Gain(0));
          world.tick();
          world.tick();
          return world.checksum() + world.rng().nextLong();
        };
    long expected = goOn.getAsLong();

    snapshot.restore(world);
    assertThat(goOn.getAsLong()).isEqualTo(expected);
    Snapshots.load(world, new ByteArrayInputStream(file));
    assertThat(goOn.getAsLong()).isEqualTo(expected);
  }

  @Test
  void addOnThatStartedAfterTheSnapshotIsReset() {
    world.setResource(new Gain(2));
    Snapshot snapshot = Snapshot.of(world);
    Set<Long> sums = new HashSet<>();
    for (int i = 0; i < 2; i++) {
      Entity one = Logics.of(world).spawn(1, draft -> draft.add(new Amplifier())).get(0);
      world.tick();
      sums.add(world.checksum());
      Logics.of(world).actor(one).send(new Gain(0));
      snapshot.restore(world);
    }

    assertThat(sums).hasSize(1);
  }

  @Test
  void sortedSetIsRefilledOnceItsKeysAreBack() {
    Ranked ranked = new Ranked();
    ranked.order.addAll(List.of(ranked.a, ranked.b));
    world.setResource(ranked);
    Snapshot snapshot = Snapshot.of(world);
    ranked.a.set(2);

    snapshot.restore(world);

    assertThat(ranked.order).containsExactly(ranked.a, ranked.b);
  }

  @Test
  void hiddenStateOfCollectionsIsRefused() {
    world.setResource(new Recent(new LinkedHashMap<>(4, 1, true)));
    assertThatThrownBy(() -> Snapshots.save(Snapshot.of(world), OutputStream.nullOutputStream()))
        .hasMessageContaining("access order");

    world.setResource(new Recent(Collections.unmodifiableMap(new HashMap<>())));
    assertThatThrownBy(() -> Snapshot.of(world))
        .hasMessageContaining("Recent.entries: it is a view");
  }

  @Test
  void localComponentStaysDisabledAndItsObserverCannotCloseTheSnapshot() {
    Entity hidden = world.spawn(new Sprite(1, null));
    Snapshot snapshot = Snapshot.of(world);
    world.disable(hidden, Sprite.class);
    snapshot.restore(world);
    assertThat(world.isEnabled(hidden, Sprite.class)).isFalse();

    world.onRemove(Sprite.class, (_, _, _) -> snapshot.close());
    world.spawn(new Sprite(2, null));
    assertThatThrownBy(() -> snapshot.restore(world)).hasMessageContaining("closed or replaced");
  }

  @Test
  void convertersEndBeforeARestore() {
    try (App app = App.builder().manual().build()) {
      app.start();
      World own = app.world();
      own.spawn(new Age(1));
      Snapshot snapshot = Snapshot.of(own);
      long before = own.checksum();
      app.authoring()
          .create(
              Provider.of("late")
                  .set(new Age(2))
                  .convert(
                      new Converter() {
                        @Override
                        public void apply(Description entity) {}

                        @Override
                        public void destroy(Entity entity, Edit edit) {
                          edit.spawn(edit.get(entity, Age.class));
                        }
                      }));
      snapshot.restore(own);
      assertThat(own.checksum()).isEqualTo(before);
    }
  }

  @Test
  void ringGivesBackMemoryThatHasLongBeenIdle() {
    world.spawn(200_000, i -> new Place(new Point(i, i), true));
    try (Rollback ring = Rollback.of(world, 4)) {
      for (int i = 0; i < 4; i++) {
        world.query(Place.class).set(new Place(new Point(i, 0), false));
        world.tick();
        ring.capture();
      }
      long full = ring.memoryUsed();
      world.query(Place.class).remove(Place.class);
      for (int i = 0; i < 70; i++) {
        world.tick();
        ring.capture();
      }

      assertThat(ring.memoryUsed()).isLessThan(full / 2);
    }
  }

  @Test
  void requiredTransientWithNoDefaultIsRefusedBeforeAReleasedOneCouldComeBack() {
    world.spawn(new Drawn(), new Sprite(1, new Object()));

    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(() -> Snapshot.of(world))
          .isInstanceOf(SnapshotException.class)
          .hasMessageContaining("Sprite is transient")
          .hasMessageContaining("constructor with no parameters");
    }
  }

  @Test
  void thatRefusalEndsWithTheLastSuchEntityAndComesBackWithTheNext() {
    world.destroy(world.spawn(new Drawn(), new Sprite(1, new Object())));
    Snapshot.of(world).close();

    world.spawn(new Drawn(), new Sprite(2, new Object()));
    assertThatThrownBy(() -> Snapshot.of(world)).hasMessageContaining("Sprite is transient");
  }
}
