package dev.furrow.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Bundle;
import dev.furrow.ChildOf;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.World;
import dev.furrow.snapshot.Farm.Age;
import dev.furrow.snapshot.Farm.Asleep;
import dev.furrow.snapshot.Farm.Friend;
import dev.furrow.snapshot.Farm.Meal;
import dev.furrow.snapshot.Farm.Mood;
import dev.furrow.snapshot.Farm.Owes;
import dev.furrow.snapshot.Farm.Place;
import dev.furrow.snapshot.Farm.Point;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class KeyedChecksumTest {
  record Id(int number) implements Component {}

  record Uid(UUID value) implements Component {}

  record Task(Runnable body) implements Component {}

  static final class Node implements Component {
    final Set<Entity> known = new HashSet<>();
    final Map<Mood, float[]> scores = new HashMap<>();
    final List<Node> next = new ArrayList<>();
    int weight;
  }

  private static final KeyedChecksum SUM =
      KeyedChecksum.by(
          Id.class,
          Place.class,
          Mood.class,
          Asleep.class,
          Friend.class,
          Meal.class,
          Owes.class,
          ChildOf.class,
          Node.class);

  private final World world = World.create();

  @AfterEach
  void close() {
    world.close();
  }

  @Property(tries = 5, seed = "2")
  void handlesStorageOrderAndLocalStateDoNotCount(@ForAll long seed) {
    try (World server = World.create();
        World client = World.create()) {
      populate(server, 1_500, new Random(0));
      client.spawn(7, Age::new);
      Entity[] all = populate(client, 1_500, new Random(seed));
      client.set(all[3], new Age(1));
      client.disable(all[3], Age.class);
      client.setParent(client.spawn(Mood.CALM), all[4]);
      client.link(all[5], new Owes(1), client.spawn());

      assertThat(SUM.of(client)).isEqualTo(SUM.of(server));
    }
  }

  @Test
  void everyKindOfChangeCounts() {
    Entity[] all = populate(world, 12, new Random(0));
    Node node = world.get(all[0], Node.class);
    List<Runnable> changes =
        List.of(
            () -> world.set(all[1], new Id(99)),
            () -> world.spawn(new Id(100)),
            () -> world.set(all[1], new Place(new Point(1, 2), false)),
            () -> world.set(all[1], new Place(new Point(2, 1), false)),
            () -> world.set(all[1], new Place(new Point(2, 1), true)),
            () -> world.set(all[1], Mood.CROSS),
            () -> world.set(all[1], new Asleep()),
            () -> world.set(all[1], new Friend(all[3], "pal 1")),
            () -> world.set(all[1], new Friend(all[3], "pal")),
            () -> world.set(all[1], new Meal((short) 1, Mood.CALM), new Meal((short) 2, Mood.CALM)),
            () -> world.set(all[1], new Meal((short) 2, Mood.CALM), new Meal((short) 1, Mood.CALM)),
            () -> world.multi(all[1], Meal.class).clear(),
            () -> world.remove(all[1], Meal.class),
            () -> world.link(all[1], new Owes(1), all[7]),
            () -> world.link(all[1], new Owes(2), all[7]),
            () -> world.setParent(all[8], all[0]),
            () -> world.disable(all[1]),
            () -> world.disable(all[1], Mood.class),
            () -> node.known.add(all[9]),
            () -> node.scores.put(Mood.CALM, new float[] {4}),
            () -> node.next.getFirst().weight++,
            () -> node.next.getFirst().next.add(new Node()),
            () -> node.next.getFirst().next.getLast().weight++);
    List<Long> sums = new ArrayList<>(List.of(SUM.of(world)));

    for (Runnable change : changes) {
      change.run();
      sums.add(SUM.of(world));
    }

    assertThat(sums).doesNotHaveDuplicates();
  }

  @Test
  void itIsTheSameInEveryProcess() {
    populate(world, 12, new Random(0));

    assertThat(SUM.of(world)).isEqualTo(-991525230437504207L);
  }

  @Test
  void allNansAreOne() {
    Entity entity = world.spawn(new Id(1), new Place(new Point(Float.NaN, Double.NaN), true));
    long before = SUM.of(world);

    world.set(
        entity, new Place(new Point(Float.intBitsToFloat(-7), Double.longBitsToDouble(-7)), true));

    assertThat(SUM.of(world)).isEqualTo(before);
  }

  @Test
  void aDeadOrKeylessTargetCountsAsNone() {
    Entity dead = world.spawn(new Id(2));
    world.destroy(dead);
    world.spawn(new Id(2));
    Entity entity = world.spawn(new Id(1), new Friend(Entity.NONE, ""));
    long none = SUM.of(world);

    for (Entity target : List.of(dead, world.spawn(), new Entity(-1))) {
      world.set(entity, new Friend(target, ""));
      assertThat(SUM.of(world)).isEqualTo(none);
    }
  }

  @Test
  void aSnapshotHasTheChecksumThatItsWorldHad() {
    Entity[] all = populate(world, 12, new Random(0));
    long before = SUM.of(world);
    try (Snapshot snapshot = Snapshot.of(world)) {
      world.get(all[0], Node.class).weight++;
      world.destroy(all[5]);

      assertThat(SUM.of(snapshot)).isEqualTo(before).isNotEqualTo(SUM.of(world));
      snapshot.restore(world);
      assertThat(SUM.of(world)).isEqualTo(before);
    }
  }

  @Test
  void takingItChangesNeitherTheWorldNorItsFile() throws IOException {
    populate(world, 12, new Random(0));
    byte[] before = ContinuationTest.bytes(world);
    long checksum = world.checksum();

    var _ = SUM.of(world);

    assertThat(world.checksum()).isEqualTo(checksum);
    assertThat(ContinuationTest.bytes(world)).isEqualTo(before);
  }

  @Test
  void twoEntitiesWithOneKeyAreNamedEachTime() {
    KeyedChecksum byUid = KeyedChecksum.by(Uid.class);
    Uid uid = new Uid(new UUID(1, 2));
    Entity first = world.spawn(uid);
    var _ = byUid.of(world);
    Entity second = world.spawn(new Uid(new UUID(1, 2)), new Asleep());

    for (int again = 0; again < 2; again++) {
      assertThatThrownBy(() -> byUid.of(world))
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContainingAll(first.toString(), second.toString(), uid.toString());
    }
  }

  @Test
  void whatCannotBeComparedIsRefusedByName() {
    world.spawn(new Id(1), new Friend(Entity.NONE, ""), new Task(() -> {}));

    assertThatThrownBy(() -> KeyedChecksum.by(Owes.class)).hasMessageContaining("Owes");
    assertThatThrownBy(() -> KeyedChecksum.by(Friend.class).of(world))
        .hasMessageContaining("Friend holds an entity");
    assertThatThrownBy(() -> KeyedChecksum.by(Id.class, MergeTest.Sprite.class).of(world))
        .hasMessageContaining("Sprite is transient");
    assertThatThrownBy(() -> KeyedChecksum.by(Id.class, Task.class).of(world))
        .hasMessageContaining("Task.body");
  }

  /** Makes the same state in any order. Returns the entities by id. */
  private static Entity[] populate(World world, int count, Random order) {
    List<Integer> ids = new ArrayList<>(IntStream.range(0, count).boxed().toList());
    Entity[] all = new Entity[count];
    Collections.shuffle(ids, order);
    ids.forEach(id -> all[id] = world.spawn(new Id(id), Mood.CALM));
    Collections.shuffle(ids, order);
    for (int id : ids) {
      Entity next = all[(id + 1) % count];
      world.set(all[id], new Place(new Point(id, -id), id % 2 == 0), new Friend(next, "pal " + id));
      world.set(
          all[id],
          IntStream.range(0, id % 7)
              .mapToObj(i -> new Meal((short) i, Mood.CROSS))
              .toArray(Bundle[]::new));
      world.link(all[id], new Owes(id), next);
      if (id % 5 == 0) {
        Node node = new Node();
        node.known.addAll(List.of(next, all[0], all[1]));
        node.scores.putAll(Map.of(Mood.CALM, new float[] {id}, Mood.CROSS, new float[0]));
        node.next.add(new Node());
        node.next.getFirst().next.add(node);
        world.set(all[id], node);
        world.setParent(next, all[id]);
        world.disable(all[id], Place.class);
      }
    }
    return all;
  }
}
