package dev.furrow.inspector;

import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Name;
import dev.furrow.World;
import dev.furrow.inspector.Village.Position;
import dev.furrow.snapshot.Rollback;
import dev.furrow.snapshot.Snapshots;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DescribeTest {
  private static final class Nosy implements Component {
    int calls;

    @SuppressWarnings("UnusedVariable") // describe() reads it.
    Object held;

    @Override
    public String toString() {
      return "called " + ++calls;
    }
  }

  private static class Animal {
    @SuppressWarnings("UnusedVariable")
    final int legs = 4;
  }

  private static final class Bird extends Animal implements Component {
    @SuppressWarnings({"HidingField", "UnusedVariable"})
    final int legs = 2;
  }

  private record Cell(int x, int y) {}

  private record Extremes(float nan, double far, double zero, long odd, String text)
      implements Component {}

  private final World world = World.create();

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void givesComponentsTagsLogicsLinksAndChildren() {
    Village village = new Village(world);
    world.tick();

    assertThat(world.describe(village.smith))
        .isEqualTo(
            """
            Entity 0v1 "Smith"
              Components
                Errand: 2 items
                  0: Errand [street=4, mood=TIRED]
                  1: Errand [street=9, mood=GLAD]
                Name [text="Smith"]
                Position [x=2.0, y=2.0]
                Satchel
                  dice: 2 items [0=3, 1=5]
                  prices: 1 entry ["egg"=2]
                  things: 2 items [0="bread", 1="key"]
                Trade: SMITH
                Velocity [x=1.0, y=0.0]
              Tags
                Mood.GLAD: 1
                Mood.TIRED: 2
              Logics
                1. Count [friend=1v1 "Baker", steps=1]
                2. Village::walk
                3. Beg [plea="alms"]
              Children
                2v1
              Links to
                Owes: 1v1 "Baker" [amount=2.5]
            """);
  }

  @Test
  void givesEveryKindOfFieldAndWhatIsDisabled() {
    Village village = new Village(world);

    assertThat(world.describe(village.house))
        .contains("door.x: 7.0", "owner: 0v1 \"Smith\"", "air: GLAD", "lit: true", "sign: '#'")
        .contains("coins: 1152921504606846976", "motto: \"Keep\\u000aout\"")
        .endsWith("  Parent\n    0v1 \"Smith\"\n");
    assertThat(world.describe(village.baker))
        .startsWith("Entity 1v1 \"Baker\" (disabled)\n")
        .contains("Asleep (disabled)", "Linked from\n    Owes: 0v1 \"Smith\" [amount=2.5]");

    world.destroy(village.baker);
    assertThat(world.describe(village.baker)).isEqualTo("Entity 1v1 is not alive.\n");
    assertThat(world.describe(village.smith)).contains("friend=1v1 (dead)");
  }

  @Test
  void thePageAFileAndAPastTickHaveTheSameFacts(@TempDir Path folder) throws IOException {
    Village village = new Village(world);
    List<Entity> all = List.of(village.smith, village.house, village.baker);
    Client live = Client.of(world);
    world.tick();
    List<String> facts = all.stream().map(world::describe).toList();
    Snapshots.save(world, folder.resolve("save"));

    assertThat(all.stream().map(live::describe)).isEqualTo(facts);
    try (Rollback ring = Rollback.of(world, 3);
        Inspector file = Inspector.startQuietly(folder.resolve("save"))) {
      ring.capture();
      var table = live.get("entities");
      world.tick();
      world.get(village.smith, Village.Satchel.class).things.clear();
      Client saved = new Client(file.url());

      assertThat(all.stream().map(entity -> live.describe(entity, "at", 1))).isEqualTo(facts);
      assertThat(all.stream().map(saved::describe)).isEqualTo(facts);
      assertThat(saved.get("entities")).isEqualTo(table);
      assertThat(saved.get("fields")).isEqualTo(live.get("fields"));
      assertThat(saved.state()).isEqualTo("SAVED");
      assertThat(saved.send("POST", "api/step").statusCode()).isEqualTo(409);
    }
  }

  @Test
  void callsNoMethodOfTheUsersAndTakesNoLock() {
    Nosy nosy = new Nosy();
    nosy.held = List.of(Optional.of(nosy), Collections.synchronizedList(List.of(1)), Duration.ZERO);

    assertThat(world.describe(world.spawn(nosy)))
        .contains("calls: 0", "SynchronizedRandomAccessList", "PT0S");
    assertThat(nosy.calls).isZero();
  }

  @Test
  void awkwardValuesAreExactLiveAndFromAFile(@TempDir Path folder) throws IOException {
    Entity entity =
        world.spawn(
            new Extremes(Float.NaN, Double.NEGATIVE_INFINITY, -0.0, (1L << 53) + 1, "<b>&amp;"),
            new Bird());
    Snapshots.save(world, folder.resolve("save"));

    try (Inspector file = Inspector.startQuietly(folder.resolve("save"))) {
      assertThat(world.describe(entity))
          .contains("nan=NaN, far=-Infinity, zero=-0.0, odd=9007199254740993, text=\"<b>&amp;\"")
          .contains("Animal.legs=4, legs=2")
          .isEqualTo(Client.of(world).describe(entity))
          .isEqualTo(new Client(file.url()).describe(entity));
    }
  }

  @Test
  void opensKeysBitsAndHandles() {
    Nosy nosy = new Nosy();
    nosy.held =
        List.of(
            Map.of(new Cell(1, 2), "well"),
            BitSet.valueOf(new long[] {0b1010}),
            OptionalInt.of(7),
            world.spawn(2, _ -> new Name("twin")));

    assertThat(world.describe(world.spawn(nosy)))
        .contains("Cell [x=1, y=2]=\"well\"", "[0=1, 1=3]", "OptionalInt[7]", "1=1v1 \"twin\"");
  }

  @Test
  void aCollectionThatThrowsSpoilsNothingElse() {
    Nosy nosy = new Nosy();
    nosy.held =
        Collections.unmodifiableList(
            new AbstractList<String>() {
              @Override
              public String get(int index) {
                throw new UnsupportedOperationException();
              }

              @Override
              public int size() {
                return 1;
              }
            });

    assertThat(world.describe(world.spawn(nosy)))
        .contains("calls=0", "which threw UnsupportedOperationException");
  }

  @Test
  void isShortWhateverAnEntityHolds() {
    List<Object> cycle = new ArrayList<>();
    IntStream.range(0, 100_000).forEach(_ -> cycle.add(cycle));
    Nosy nosy = new Nosy();
    nosy.held = cycle;
    Entity parent = world.spawn(nosy, new Name("n".repeat(1_000_000)));
    world.spawn(250, _ -> new Position(0, 0)).forEach(child -> world.setParent(child, parent));

    assertThat(world.describe(parent))
        .contains("and 99900 more", "and 150 more")
        .hasSizeLessThan(60_000);
  }

  @Test
  void worksInsideSystemsAsADebuggerNeeds() {
    Entity entity = world.spawn(new Position(1, 2));
    List<String> seen = new CopyOnWriteArrayList<>();

    world.run(visit((Entity e, Position _) -> seen.add(world.describe(e))));
    world.run(visit((Entity e, Position _) -> seen.add(world.describe(e))).parallel());

    assertThat(seen).containsExactly(world.describe(entity), world.describe(entity));
  }
}
