package dev.furrow.snapshot;

import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.ChildOf;
import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.LimitException;
import dev.furrow.Link;
import dev.furrow.Links;
import dev.furrow.MultiComponent;
import dev.furrow.Name;
import dev.furrow.Query;
import dev.furrow.Transient;
import dev.furrow.World;
import dev.furrow.snapshot.Farm.Age;
import dev.furrow.snapshot.Farm.Asleep;
import dev.furrow.snapshot.Farm.Diary;
import dev.furrow.snapshot.Farm.Friend;
import dev.furrow.snapshot.Farm.Meal;
import dev.furrow.snapshot.Farm.Mood;
import dev.furrow.snapshot.Farm.Owes;
import dev.furrow.snapshot.Farm.Place;
import dev.furrow.spi.Host;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergeTest {
  record Chosen() implements Component {}

  record Route(Entity stop) implements MultiComponent {}

  record Via(Entity broker) implements Link {}

  record Years(long ticks) implements Component {}

  @Transient
  record Sprite(int id) implements Component {}

  static final class Contacts implements Component {
    final Map<String, List<Entity>> byRole = new HashMap<>();
  }

  private final World source = World.create();
  private final World target = World.create();

  MergeTest() {
    target.register(
        Chosen.class,
        Route.class,
        Via.class,
        Contacts.class,
        Age.class,
        Friend.class,
        Owes.class,
        Meal.class);
    // So that no handle stays as it was, and free slots are used.
    target.spawn(9, Age::new).stream().limit(4).forEach(target::destroy);
  }

  @AfterEach
  void close() {
    source.close();
    target.close();
  }

  @Test
  void aSelectionOfSeveralChunksArrivesWhole() throws IOException {
    checkFarm(1, 1_700, 15);
  }

  @Tag("slow")
  @Property(tries = 10, seed = "8")
  void anySelectionOfAFarmArrivesWhole(@ForAll long seed) throws IOException {
    checkFarm(seed, seed % 2 == 0 ? 40 : 2_600, 60);
  }

  private static void checkFarm(long seed, int count, int ticks) throws IOException {
    Random random = new Random(seed);
    try (World from = Farm.stocked(World.builder().seed(seed), count);
        World to = Farm.stocked(World.builder(), 30)) {
      Farm.run(from, ticks);
      Farm.run(to, 5);
      to.register(Chosen.class);
      Entities all = from.query().includeDisabled().entities();
      all.stream().filter(_ -> random.nextInt(3) > 0).forEach(e -> from.set(e, new Chosen()));
      long before = to.count();

      Merged merged = merge(to, save(from, from.query(Chosen.class).includeDisabled()));

      assertThat(to.count()).isEqualTo(before + merged.entities().size());
      for (Entity old : all) {
        Entity copy = merged.get(old);
        assertThat(to.isAlive(copy))
            .isEqualTo(from.has(old, Chosen.class) || from.has(from.parent(old), Chosen.class));
        if (to.isAlive(copy)) {
          assertThat(describe(to, copy, UnaryOperator.identity()))
              .isEqualTo(describe(from, old, merged::get));
        }
      }
      Farm.run(to, 3);
    }
  }

  @Test
  void handlesAreRemappedAtAnyDepthAndThoseThatLeaveBecomeNone() throws IOException {
    Entity outsider = source.spawn();
    Entity stale = source.spawn();
    source.destroy(stale);
    Entity other = source.spawn(new Chosen());
    Contacts contacts = new Contacts();
    contacts.byRole.put("all", List.of(other, outsider, stale));
    Entity one = source.spawn(new Chosen(), contacts, new Route(other), new Route(outsider));
    source.link(one, new Via(other), other);

    Merged merged = merge(target, chosen());

    Entity copy = merged.get(one);
    assertThat(target.get(copy, Contacts.class).byRole.get("all"))
        .containsExactly(merged.get(other), Entity.NONE, Entity.NONE);
    assertThat(target.multi(copy, Route.class))
        .containsExactly(new Route(merged.get(other)), new Route(Entity.NONE));
    assertThat(target.links(Via.class).get(copy, merged.get(other)))
        .isEqualTo(new Via(merged.get(other)));
  }

  @Test
  void linksKeepTheirOrderAtBothEnds() throws IOException {
    Entities all = source.spawn(6, _ -> new Chosen());
    Random random = new Random(1);
    for (int i = 0; i < 40; i++) {
      source.link(all.get(random.nextInt(6)), new Owes(i), all.get(random.nextInt(6)));
    }

    Merged merged = merge(target, chosen());

    for (Entity old : all) {
      assertThat(describe(target, merged.get(old), UnaryOperator.identity()))
          .isEqualTo(describe(source, old, merged::get));
    }
  }

  @Test
  void descendantsComeAlongAndAParentDoesNot() throws IOException {
    Entity middle = source.spawn(new Chosen());
    Entity child = source.spawn();
    Entity grandchild = source.spawn();
    source.setParent(middle, source.spawn());
    source.setParent(child, middle);
    source.setParent(grandchild, child);
    source.disable(child);

    Merged merged = merge(target, chosen());

    assertThat(merged.entities()).hasSize(3);
    assertThat(target.has(merged.get(middle), ChildOf.class)).isFalse();
    assertThat(target.parent(merged.get(grandchild))).isEqualTo(merged.get(child));
  }

  @Test
  void mergingTwiceGivesIndependentCopies(@TempDir Path folder) throws IOException {
    Entity one = source.spawn(new Chosen(), new Contacts());
    source.set(one, new Friend(one, "me"));
    Snapshots.save(source, source.query(Chosen.class), folder.resolve("one"));

    Entity first = Snapshots.merge(target, folder.resolve("one")).get(one);
    Entity second = Snapshots.merge(target, folder.resolve("one")).get(one);

    assertThat(target.get(first, Friend.class).other()).isEqualTo(first);
    assertThat(target.get(second, Friend.class).other()).isEqualTo(second).isNotEqualTo(first);
    assertThat(target.get(first, Contacts.class).byRole)
        .isNotSameAs(target.get(second, Contacts.class).byRole);
  }

  @Test
  void aWholeWorldGivesOnlyItsEntities() throws IOException {
    Entity drawn = source.spawn(new Age(1), new Sprite(1));
    Entity plain = source.spawn(new Age(2));
    source.setResource(new Farm.Ledger());
    source.tick();

    Merged merged = merge(target, ContinuationTest.bytes(source));

    assertThat(target.get(merged.get(drawn), Age.class)).isEqualTo(new Age(1));
    assertThat(target.get(merged.get(plain), Age.class)).isEqualTo(new Age(2));
    assertThat(target.has(merged.get(drawn), Sprite.class)).isFalse();
    assertThat(target.hasResource(Farm.Ledger.class)).isFalse();
    assertThat(Host.of(target).tickNumber()).isZero();
  }

  @Test
  void observersHearOnceAllIsWholeAndReadersSeeAdditions() throws IOException {
    Entity child = source.spawn(new Chosen(), new Name("child"));
    Entity parent = source.spawn(new Chosen(), new Age(7));
    source.setParent(child, parent);
    source.disable(parent, Age.class);
    List<Object> heard = new ArrayList<>();
    target.onAdd(
        Name.class,
        (entity, _, _) ->
            heard.addAll(
                List.of(
                    target.get(target.parent(entity), Age.class),
                    target.isEnabled(target.parent(entity), Age.class))));
    List<Entity> added = new ArrayList<>();
    target.schedule(visit((Entity entity, Chosen _) -> added.add(entity)).added(Chosen.class));
    target.tick();

    Merged merged = merge(target, chosen());
    target.tick();

    assertThat(heard).containsExactly(new Age(7), false);
    assertThat(added).containsExactlyInAnyOrderElementsOf(merged.entities());
    assertThat(target.find("child")).contains(merged.get(child));
  }

  @Test
  void anObserverThatThrowsLeavesNoneOfThem() throws IOException {
    source.spawn(3, _ -> new Chosen());
    target.onAdd(
        Chosen.class,
        (_, _, _) -> {
          throw new IllegalStateException("no room");
        });
    byte[] file = chosen();

    assertThatThrownBy(() -> merge(target, file)).hasMessageContaining("no room");
    assertThat(target.query(Chosen.class).count()).isZero();
  }

  @Test
  void runningOutOfMemoryLeavesTheWorldAsItWas() throws IOException {
    source.spawn(30_000, i -> new Meal((short) i, Mood.CALM));
    byte[] file = save(source, source.query());
    try (World small = World.builder().memoryLimit(4 << 20).build()) {
      small.register(Meal.class);
      long[] before = new long[1];

      assertThatThrownBy(
              () -> {
                for (int i = 0; i < 100; i++) {
                  before[0] = small.checksum();
                  merge(small, file);
                }
              })
          .isInstanceOf(LimitException.class);
      assertThat(small.count()).isPositive();
      assertThat(small.checksum()).isEqualTo(before[0]);
    }
  }

  @Test
  void aRefusedFileLeavesTheWorldAsItWas() throws IOException {
    source.spawn(new Chosen(), new Age(1));
    source.spawn(new Chosen(), new Asleep());
    byte[] file = chosen();
    long before = target.checksum();

    assertThatThrownBy(() -> merge(target, file))
        .isInstanceOf(SnapshotException.class)
        .hasMessageContaining("Asleep");
    assertThatThrownBy(() -> merge(target, Arrays.copyOf(file, file.length - 1)))
        .isInstanceOf(SnapshotException.class);
    assertThatThrownBy(() -> Snapshots.load(target, new ByteArrayInputStream(file)))
        .hasMessageContaining("Snapshots.merge()");
    assertThat(target.checksum()).isEqualTo(before);
  }

  @Test
  void aMigrationApplies() throws IOException {
    Entity one = source.spawn(new Chosen(), new Age(3));
    Migration migration = Migration.none().renameType(Age.class.getName(), Years.class);

    Merged merged = Snapshots.merge(target, new ByteArrayInputStream(chosen()), migration);

    assertThat(target.get(merged.get(one), Years.class)).isEqualTo(new Years(3));
  }

  @Test
  void anEmptySelectionAddsNothing() throws IOException {
    source.spawn(new Age(1));

    assertThat(merge(target, chosen()).entities()).isEmpty();
  }

  @Test
  void anotherWorldsQueryGivesOnlyItsTerms() throws IOException {
    Entity one = source.spawn(new Age(40));

    Merged merged = merge(target, save(source, target.query(Age.class)));

    assertThat(merged.entities()).containsExactly(merged.get(one));
  }

  @Test
  void aRingRewindsAMerge() throws IOException {
    source.setParent(source.spawn(new Age(1)), source.spawn(new Chosen()));
    try (Rollback ring = Rollback.of(target, 2)) {
      long before = target.checksum();
      ring.capture();
      merge(target, chosen());
      target.tick();
      long after = target.checksum();
      ring.capture();

      ring.restore(0);
      assertThat(target.checksum()).isEqualTo(before);
      ring.restore(1);
      assertThat(target.checksum()).isEqualTo(after);
    }
  }

  @Test
  void aSystemIsRefused() throws IOException {
    byte[] file = chosen();

    assertThatThrownBy(() ->
            target.run(
                once((Edit _) -> {
                  try {
                    merge(target, file);
                  } catch (IOException e) {
                    throw new AssertionError(e);
                  }
                })))
        .hasMessageContaining("between ticks");
  }

  static byte[] save(World world, Query query) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Snapshots.save(world, query, out);
    return out.toByteArray();
  }

  static Merged merge(World world, byte[] file) throws IOException {
    return Snapshots.merge(world, new ByteArrayInputStream(file));
  }

  private byte[] chosen() throws IOException {
    return save(source, source.query(Chosen.class));
  }

  /** Lists all that a farm's entity has, with its handles mapped. */
  private static List<Object> describe(World world, Entity entity, UnaryOperator<Entity> map) {
    List<Object> facts = new ArrayList<>(List.of(world.isEnabled(entity)));
    for (Class<? extends Component> type :
        List.of(
            Age.class,
            Place.class,
            Mood.class,
            Asleep.class,
            Name.class,
            Friend.class,
            Diary.class)) {
      facts.add(world.isEnabled(entity, type));
      facts.add(
          switch (world.has(entity, type) ? world.get(entity, type) : null) {
            case null -> "none";
            case Friend friend -> new Friend(map.apply(friend.other()), friend.nickname());
            case Diary diary -> diary.lines;
            case Component value -> value;
          });
    }
    facts.add(world.has(entity, Meal.class) ? world.multi(entity, Meal.class).toString() : "none");
    for (Class<? extends Link> type : List.of(Owes.class, ChildOf.class)) {
      Links<?> links = world.links(type);
      facts.add(
          links.sources(entity).stream().map(map).filter(e -> !e.equals(Entity.NONE)).toList());
      facts.add(
          links.targets(entity).stream()
              .filter(e -> !map.apply(e).equals(Entity.NONE))
              .map(e -> List.of(map.apply(e), links.get(entity, e)))
              .toList());
    }
    return facts;
  }
}
