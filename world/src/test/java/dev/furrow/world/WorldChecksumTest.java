package dev.furrow.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.ChildOf;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Link;
import dev.furrow.MultiComponent;
import dev.furrow.Prefab;
import dev.furrow.World;
import dev.furrow.spi.Extension;
import dev.furrow.spi.Host;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Rank;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Two worlds that differ in one respect have different checksums. */
class WorldChecksumTest {
  record Coin(int worth, float weight) implements MultiComponent {}

  record Owes(int amount) implements Link {}

  record Held(Object first, Object second) implements Component {}

  record Sizes(float f, double d, short s) implements Component {}

  record Pair(int left, int right) {}

  enum Side {
    LEFT,
    RIGHT
  }

  static final class Counter implements Extension {
    int count;

    @Override
    public void hash(Consumer<Object> values) {
      values.accept(count);
    }
  }

  private final List<Long> checksums = new ArrayList<>();

  @Test
  void whichEntityIsInWhichRow() {
    for (int gone = 0; gone < 3; gone++) {
      int moved = gone;
      after((world, three) -> world.set(three.get(moved), new Frozen()));
    }

    assertThat(checksums).doesNotHaveDuplicates();
  }

  @Test
  void whichRowHasAValue() {
    Sizes zero = new Sizes(0, 0, (short) 0);
    for (Sizes odd :
        List.of(
            new Sizes(1, 0, (short) 0), new Sizes(0, 1, (short) 0), new Sizes(0, 0, (short) 1))) {
      for (int row = 0; row < 3; row++) {
        int chosen = row;
        after((world, _) -> world.spawn(3, i -> i == chosen ? odd : zero));
      }
    }

    assertThat(checksums).doesNotHaveDuplicates();
  }

  @Test
  void whatIsDisabled() {
    after((_, _) -> {});
    after((world, three) -> world.disable(three.get(0)));
    after((world, three) -> world.disable(three.get(1)));
    after((world, three) -> world.disable(three.get(0), Rank.class));
    after((world, three) -> world.disable(three.get(1), Rank.class));

    assertThat(checksums).doesNotHaveDuplicates();
  }

  @Test
  void listsAndWhereOneEnds() {
    Coin penny = new Coin(1, 2);
    withLists(List.of(), List.of());
    withLists(List.of(penny), List.of());
    withLists(List.of(), List.of(penny));
    withLists(List.of(new Coin(1, 3)), List.of());
    withLists(List.of(penny, penny), List.of());
    withLists(List.of(penny, new Coin(2, 2)), List.of());

    assertThat(checksums).doesNotHaveDuplicates();
  }

  @Test
  void linksWithTheirValuesAndOrder() {
    after((world, three) -> world.link(three.get(0), new Owes(1), three.get(1)));
    after((world, three) -> world.link(three.get(0), new Owes(2), three.get(1)));
    after((world, three) -> world.link(three.get(0), new Owes(1), three.get(2)));
    for (int position = 0; position < 2; position++) {
      int chosen = position;
      after((world, three) -> {
        world.setParent(three.get(1), three.get(0));
        world.setParent(three.get(2), three.get(0), chosen);
      });
    }

    assertThat(checksums).doesNotHaveDuplicates();
  }

  @Test
  void objectsThatRecordsHold() {
    List<Object> values =
        Arrays.asList(
            null,
            "a",
            "b",
            "",
            1f,
            2f,
            1.0,
            2.0,
            7L,
            8L,
            3,
            4,
            Side.LEFT,
            Side.RIGHT,
            new Object(),
            new Pair(1, 2),
            new Pair(1, 3),
            List.of(5),
            List.of(6),
            new int[] {9},
            new int[] {10});
    for (Object value : values) {
      after((world, _) -> world.spawn(2, i -> new Held(null, i == 1 ? value : null)));
    }
    for (Held split :
        List.of(
            new Held("ab", "c"),
            new Held("a", "bc"),
            new Held(List.of(List.of(1), 2), 0),
            new Held(List.of(List.of(1, 2)), 0),
            new Held(new Object[] {new int[] {3}, 4}, 0),
            new Held(new Object[] {new int[] {3, 4}}, 0))) {
      after((world, _) -> world.spawn(split));
    }

    assertThat(checksums).doesNotHaveDuplicates();
  }

  @Test
  void resourcesAndAddOns() {
    after((_, _) -> {});
    after((world, _) -> world.setResource(new Pair(1, 2)));
    after((world, _) -> world.setResource(new Pair(2, 1)));
    after((world, _) -> Host.of(world).extension(Counter.class, _ -> new Counter()).count = 1);
    after((world, _) -> Host.of(world).extension(Counter.class, _ -> new Counter()).count = 2);

    assertThat(checksums).doesNotHaveDuplicates();
  }

  @Test
  void whichOfTwoEqualEntitiesComesFirst() {
    for (int first = 0; first < 2; first++) {
      int one = first;
      after((world, three) -> {
        world.set(three.get(one), new Frozen());
        world.set(three.get(1 - one), new Frozen());
      });
    }

    assertThat(checksums).doesNotHaveDuplicates();
  }

  @Test
  void textsNamesAndResources() {
    record Thawed() implements Component {}
    for (Object held : List.of("a", "b", 1, 2, 'c', true, Prefab.of("x"), Prefab.of("y"))) {
      after((world, _) -> world.spawn(new Held(held, null)));
    }
    after((world, _) -> world.spawn(new Held("ab", "c")));
    after((world, _) -> world.spawn(new Held("a", "bc")));
    after((world, _) -> world.spawn(new Frozen()));
    after((world, _) -> world.spawn(new Thawed()));
    for (Object resource : List.of(Side.LEFT, Side.RIGHT, new Pair(1, 2), new Pair(2, 1))) {
      after((world, _) -> world.setResource(resource));
    }

    assertThat(checksums).doesNotHaveDuplicates();
  }

  @Test
  void notTheOrderInWhichTypesOfLinkWereFirstUsed() {
    for (List<Class<? extends Link>> types :
        List.<List<Class<? extends Link>>>of(
            List.of(Owes.class, ChildOf.class), List.of(ChildOf.class, Owes.class))) {
      after((world, three) -> {
        types.forEach(type -> assertThat(world.links(type).targets(three.get(0))).isEmpty());
        world.link(three.get(0), new Owes(1), three.get(2));
        world.setParent(three.get(1), three.get(2));
        world.destroy(three.get(2));
      });
    }

    assertThat(checksums.get(0)).isEqualTo(checksums.get(1));
  }

  @Test
  void handlesThatComeNext() {
    after((_, _) -> {});
    after((world, _) -> world.destroy(world.spawn()));
    after((world, _) -> {
      world.destroy(world.spawn());
      world.destroy(world.spawn());
    });

    assertThat(checksums).doesNotHaveDuplicates();
  }

  private void withLists(List<Coin> first, List<Coin> second) {
    after((world, three) -> {
      world.query().set(new Coin(0, 0));
      three.forEach(entity -> world.multi(entity, Coin.class).clear());
      first.forEach(world.multi(three.get(0), Coin.class)::add);
      second.forEach(world.multi(three.get(1), Coin.class)::add);
    });
  }

  private void after(BiConsumer<World, Entities> change) {
    try (World world = Parts.world(1)) {
      change.accept(world, world.spawn(3, _ -> new Rank(0)));
      checksums.add(world.checksum());
    }
  }
}
