package dev.furrow.snapshot;

import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.EventReader;
import dev.furrow.Name;
import dev.furrow.Transient;
import dev.furrow.World;
import dev.furrow.logic.Logics;
import dev.furrow.snapshot.Farm.Age;
import dev.furrow.snapshot.Farm.Meal;
import dev.furrow.snapshot.Farm.Mood;
import dev.furrow.snapshot.Farm.Owes;
import dev.furrow.snapshot.Farm.Place;
import dev.furrow.snapshot.Farm.Point;
import dev.furrow.snapshot.Farm.Poke;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffTest {
  private static final String EQUAL = "equal";

  record Box(@Nullable Object content) implements Component {}

  @Transient
  record Sprite(int id) implements Component {}

  static final class Node {
    @Nullable Node next;
    int value;
  }

  /** Builds two worlds, of which the second is told that it is. */
  private static String diff(BiConsumer<World, Boolean> build) {
    try (World left = World.builder().seed(1).threads(1).build();
        World right = World.builder().seed(1).threads(1).build()) {
      build.accept(left, false);
      build.accept(right, true);
      assertThat(Diff.between(right, left).map(Difference::part))
          .isEqualTo(Diff.between(left, right).map(Difference::part));
      return Diff.between(left, right).map(Difference::toString).orElse(EQUAL);
    }
  }

  private static String boxes(@Nullable Object left, @Nullable Object right) {
    return diff((world, second) -> world.spawn(new Box(second ? right : left)));
  }

  private static Node ring(int size, int lastValue) {
    Node first = new Node();
    Node last = first;
    for (int i = 1; i < size; i++) {
      last.next = new Node();
      last = last.next;
    }
    last.next = first;
    last.value = lastValue;
    return first;
  }

  @Test
  void aWorldEqualsItsSnapshotItsRestoredSelfAndItsFile(@TempDir Path folder) throws IOException {
    try (World world = Farm.stocked(World.builder(), 1_500);
        World loaded = Farm.empty(World.builder())) {
      for (int ticks : new int[] {0, 1, 12}) {
        Farm.run(world, ticks);
        try (Snapshot before = Snapshot.of(world)) {
          Snapshots.save(world, folder.resolve("a"));
          Farm.run(world, 3);
          try (Snapshot after = Snapshot.of(world)) {
            assertThat(Diff.between(before, after))
                .isPresent()
                .isEqualTo(Diff.between(before, world));
          }
          before.restore(world);
          Snapshots.load(loaded, folder.resolve("a"));
          Snapshots.save(loaded, folder.resolve("b"));

          assertThat(Diff.between(before, world)).isEmpty();
          assertThat(Diff.between(world, loaded)).isEmpty();
          assertThat(Diff.between(folder.resolve("a"), folder.resolve("b"))).isEmpty();
        }
      }
    }
  }

  @Test
  void namesTheEntityComponentAndFieldOfAValueInALaterChunk() {
    try (World world = Farm.stocked(World.builder(), 1_500);
        Snapshot before = Snapshot.of(world)) {
      Entity calf = world.query(Place.class).entities().get(1_400);
      Place place = world.get(calf, Place.class);
      world.set(calf, new Place(new Point(-1, place.at().y()), place.indoors()));

      assertThat(Diff.between(before, world))
          .contains(
              new Difference(Difference.Part.ENTITIES, calf, "Place", "at.x", "1400.0", "-1.0"));
    }
  }

  @Test
  void namesAnEntityOrAComponentThatOneSideLacks() {
    assertThat(diff((world, second) -> world.spawn(second ? 2 : 1, _ -> new Age(1))))
        .matches("Entity \\S+: absent versus alive");
    assertThat(diff((world, second) -> world.spawn(new Age(1), second ? Mood.CALM : new Name("a"))))
        .matches("Entity \\S+, Name: \\[\\w+=\"a\"] versus absent");
    assertThat(diff((world, second) -> world.spawn(second ? Mood.CALM : Mood.CROSS)))
        .endsWith("Mood: CROSS versus CALM");
  }

  @Test
  void allNansAreOneButZerosHaveSigns() {
    float odd = Float.intBitsToFloat(0x7FC0_0123);
    assertThat(
            diff((world, second) ->
                world.spawn(new Place(new Point(second ? odd : Float.NaN, 0), true))))
        .isEqualTo(EQUAL);
    assertThat(boxes(new float[] {odd}, new float[] {Float.NaN})).isEqualTo(EQUAL);
    assertThat(boxes(0.0, -0.0)).endsWith("Box.content: 0.0 versus -0.0");
  }

  @Test
  void looksInsideListsMapsArraysAndLongText() {
    assertThat(
            diff((world, second) -> {
              for (int i = 0; i < 1_100; i++) {
                Entity eater =
                    i % 1_000 == 0
                        ? world.spawn()
                        : world.query(Meal.class).entities().get(i / 1_000);
                world.add(eater, Meal.class);
                world
                    .multi(eater, Meal.class)
                    .add(new Meal((short) (second && i == 1_050 ? 0 : i), Mood.CALM));
              }
            }))
        .endsWith("Meal[50].grams: 1050 versus 0");
    assertThat(boxes(List.of(1), List.of(1, 2))).endsWith("Box.content[1]: absent versus 2");
    assertThat(boxes(Map.of("a", 1), Map.of("a", 2))).endsWith("content[\"a\"]: 1 versus 2");
    assertThat(boxes(new int[] {1, 2}, new int[] {1, 3})).endsWith("content[1]: 2 versus 3");
    assertThat(boxes(1, 1L)).endsWith("1 (Integer) versus 1 (Long)");
    assertThat(boxes("x".repeat(500) + "a", "x".repeat(500) + "b"))
        .contains("xa\" versus \"...x")
        .hasSizeLessThan(120);
  }

  @Test
  void followsLongCyclesWithoutRecursion() {
    assertThat(boxes(ring(20_000, 1), ring(20_000, 1))).isEqualTo(EQUAL);
    assertThat(boxes(ring(20_000, 1), ring(20_000, 2)))
        .endsWith("next.value: 1 versus 2")
        .hasSizeLessThan(200);
    assertThat(boxes(ring(2, 0), ring(3, 0)))
        .contains("Box.content.next.next: an object that is also");
  }

  @Test
  void noticesAnObjectThatOnlyOneSideShares() {
    List<Integer> shared = new ArrayList<>();
    assertThat(boxes(List.of(shared, shared), List.of(new ArrayList<>(), new ArrayList<>())))
        .endsWith("content[1]: an object that is also held elsewhere versus a separate object");
    assertThat(
            boxes(
                List.of(Mood.CALM, Mood.CROSS, Mood.CALM),
                List.of(Mood.CALM, Mood.CROSS, Mood.CROSS)))
        .endsWith("content[2]: CALM versus CROSS");
  }

  @Test
  void namesALogicsFieldAndBlamesAResourceForItsOwn() {
    BiConsumer<World, Float> start =
        (world, gain) -> {
          world.setResource(new Farm.Ledger());
          Logics.of(world).actor(world.spawn()).add(new Farm.Fidget(gain));
          world.tick(0.1);
        };
    assertThat(diff((world, second) -> start.accept(world, second ? 2e-9f : 1e-9f)))
        .matches("Entity \\S+, Fidget.*gain: 1.0E-9 versus 2.0E-9");
    assertThat(
            diff((world, second) -> {
              start.accept(world, 0f);
              world.resource(Farm.Ledger.class).sum = second ? 2 : 1;
            }))
        .isEqualTo("Resource Ledger.sum: 1 versus 2");
  }

  @Test
  void noticesTheValuesOfLinksAndTheirOrderAtBothEnds() {
    assertThat(
            diff((world, second) ->
                world.link(world.spawn(), new Owes(second ? 2 : 1), world.spawn())))
        .matches(".*Owes\\[\\S+].coins: 1 versus 2");
    assertThat(
            diff((world, second) -> {
              List<Entity> two = List.of(world.spawn(), world.spawn());
              Entity hub = world.spawn();
              (second ? two.reversed() : two).forEach(each -> world.link(hub, new Owes(1), each));
            }))
        .contains("Owes.targets[0]: ");
    assertThat(
            diff((world, second) -> {
              List<Entity> two = List.of(world.spawn(), world.spawn());
              Entity hub = world.spawn();
              (second ? two.reversed() : two).forEach(each -> world.link(each, new Owes(1), hub));
            }))
        .contains("Owes.sources[0]: ");
  }

  @Test
  void noticesDisabledBitsWhateverTheOrderOfRows() {
    assertThat(
            diff((world, second) -> {
              List<Entity> two = List.of(world.spawn(), world.spawn());
              (second ? two.reversed() : two).forEach(each -> world.set(each, new Age(1)));
              world.disable(two.getFirst());
              if (second) {
                world.disable(two.getLast(), Age.class);
              }
            }))
        .endsWith("Age: enabled versus disabled");
  }

  @Test
  void noticesEventsAndHowFarTheyAreRead() {
    assertThat(diff((world, second) -> world.send(new Poke(second ? 2 : 1))))
        .isEqualTo("Events Poke[0].force: 1 versus 2");
    assertThat(
            diff((world, second) -> {
              world.schedule(
                  once((EventReader<Poke> pokes) -> pokes.forEach(_ -> {}))
                      .typed(Poke.class)
                      .named("read")
                      .every(second ? 1 : 2));
              world.tick(0.1);
              world.send(new Poke(1));
              world.tick(0.1);
            }))
        .startsWith("Events Poke (read by ");
  }

  @Test
  void noticesStorageOrderTransientsAndFreeSlots() {
    assertThat(
            diff((world, second) -> {
              List<Entity> two = List.of(world.spawn(), world.spawn());
              (second ? two.reversed() : two).forEach(each -> world.set(each, new Age(1)));
            }))
        .endsWith("(place in storage order): 0 versus 1");
    assertThat(diff((world, second) -> world.spawn(new Sprite(second ? 2 : 1)))).isEqualTo(EQUAL);
    assertThat(
            diff((world, second) ->
                world.set(world.spawn(new Age(1)), second ? new Sprite(1) : new Age(1))))
        .endsWith("Sprite: absent versus present");
    assertThat(
            diff((world, second) -> {
              List<Entity> two = List.of(world.spawn(), world.spawn());
              (second ? two.reversed() : two).forEach(world::destroy);
            }))
        .startsWith("Free slots [0]: ");
  }

  @Test
  void noticesUnseenChangesAndCounters() {
    assertThat(
            diff((world, second) -> {
              world.schedule(visit((Age _) -> {}).changed(Age.class).named("watch"));
              Entity entity = world.spawn(new Age(1));
              world.tick(0.1);
              if (second) {
                world.set(entity, new Age(2));
                world.set(entity, new Age(1));
              }
            }))
        .matches("Entity \\S+, Age \\(changed, for .*watch.*\\): seen versus yet to be seen");
    assertThat(diff((world, second) -> world.tick(second ? 0.002 : 0.001)))
        .matches("Counter FixedUpdate: owed: 0.06\\d* versus 0.12\\d*");
  }

  @Test
  void printsAsOneLineWithNoControlCharacters() {
    assertThat(boxes("a\n\033[2J", "b")).endsWith("\"a\\u000a\\u001b[2J\" versus \"b\"");
  }
}
