package dev.furrow.world;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.ChildOf;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Link;
import dev.furrow.Requires;
import dev.furrow.World;
import dev.furrow.spi.Host;
import dev.furrow.spi.StoredType;
import dev.furrow.spi.image.Counters;
import dev.furrow.spi.image.Image;
import dev.furrow.spi.image.LinksImage;
import dev.furrow.spi.image.Shelf;
import dev.furrow.spi.image.TableImage;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** An image that no world could have made is refused, as that of a damaged file would be. */
class ImageCheckTest {
  record Knows() implements Link {}

  @Link.Rules(shape = Link.Shape.ONE_TO_ONE)
  record Weds() implements Link {}

  @Requires(Frozen.class)
  record Ice() implements Component {}

  private final World world = Parts.world(1);
  private final Host host = Host.of(world);
  private final Entities six = world.spawn(6, Rank::new);

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void countersThatDoNotFitTheHandles() {
    refuses("6 handles for 5 slots", image -> set(image, Counters.SLOTS, 5));
    refuses("6 handles for 70000 slots", image -> set(image, Counters.SLOTS, 70_000));
    refuses("first generation is zero", image -> set(image, "first generation", 0));
  }

  @Test
  void handlesThatAreOutOfRangeOrUsedTwice() {
    world.destroy(six.get(5));
    long generation = 1L << Integer.SIZE;

    for (long handle : List.of(generation | 6, generation | 1L << 31, generation | 1, 0L)) {
      refuses(
          "out of range",
          image ->
              image.tables.getFirst().chunks.getFirst().handles.memory.set(JAVA_LONG, 0, handle));
    }
    refuses("used twice", image -> image.free.getFirst().memory.set(JAVA_LONG, 0, generation));
  }

  @Test
  void tablesThatNoWorldHas() {
    world.set(six.get(0), new Frozen());
    StoredType rank = host.type(Rank.class);
    StoredType ice = host.type(Ice.class);

    refuses("the same types", image -> image.tables.forEach(table -> table.types = List.of(rank)));
    refuses("one type twice", image -> widest(image).types = List.of(rank, rank));
    refuses("Ice requires Frozen", image -> widest(image).types = List.of(ice, rank));
    refuses(
        "a table is empty",
        image -> {
          TableImage empty = new TableImage();
          empty.types = List.of(ice, host.type(Frozen.class));
          image.tables.add(empty);
        });
  }

  @Test
  void chunkWithAGap() {
    world.spawn(1_025, i -> new Position(i, i));

    refuses(
        "not full",
        image -> {
          image.tables.forEach(table -> table.chunks.sort((a, b) -> a.count - b.count));
        });
  }

  @Test
  void linksThatDisagreeWithTheEntities() {
    world.destroy(six.get(5));
    link(new Knows(), 1, 0);
    link(new Knows(), 1, 2);
    link(new Knows(), 3, 2);

    Stream.<Consumer<LinksImage>>of(
            links -> links.sources[0] = -1,
            links -> links.sources[0] = 0,
            links -> links.targets[0] = -1,
            links -> links.targets[0] = 5,
            links -> links.arrivals[0] = -1,
            links -> links.arrivals[0] = 3,
            links -> links.arrivals[0] = links.arrivals[1],
            links -> links.size = 2)
        .forEach(damage -> refusesLinks("do not agree", damage));
    refusesLinks("not MANY_TO_MANY", links -> links.targets[0] = 2);
    refuses("the tag of a link", image -> image.links.clear());
  }

  @Test
  void twoLinksToOneTargetWhereOneIsAllowed() {
    link(new Weds(), 0, 1);
    link(new Weds(), 2, 3);

    refusesLinks("not ONE_TO_ONE", links -> links.targets[0] = 3);
  }

  @Test
  void twoParentsOrACycle() {
    link(new ChildOf(), 0, 5);
    link(new ChildOf(), 1, 0);
    link(new ChildOf(), 2, 1);
    link(new ChildOf(), 3, 5);

    refusesLinks("its own ancestor", links -> links.targets[0] = 2);
    refusesLinks("its own ancestor", links -> links.targets[0] = 0);
    refusesLinks("its own ancestor", links -> links.targets[3] = 3);
    refusesLinks(
        "not ONE_TO_MANY",
        links -> {
          links.size = 5;
          links.sources = new int[] {0, 1, 2, 3, 3};
          links.targets = new int[] {5, 0, 1, 5, 4};
          links.arrivals = new int[] {1, 2, 4, 0, 3};
          links.values = Arrays.copyOf(links.values, 5);
        });
  }

  private void link(Link link, int source, int target) {
    world.link(six.get(source), link, six.get(target));
  }

  private void refusesLinks(String cause, Consumer<LinksImage> damage) {
    refuses(cause, image -> damage.accept(image.links.getFirst()));
  }

  private void refuses(String cause, Consumer<Image> damage) {
    long before = world.checksum();
    try (Shelf shelf = host.newShelf(true);
        var _ = host.freeze("A test is between ticks.")) {
      Image image = new Image();
      shelf.capture(image);
      shelf.check(image);

      damage.accept(image);

      assertThatThrownBy(() -> shelf.check(image))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining(cause);
    }
    assertThat(world.checksum()).isEqualTo(before);
  }

  private static TableImage widest(Image image) {
    return image.tables.stream().filter(table -> table.types.size() == 2).findAny().orElseThrow();
  }

  private static void set(Image image, String counter, long value) {
    var all = image.counters.toMap();
    assertThat(all.put(counter, value)).isNotNull();
    image.counters.clear();
    all.forEach(image.counters::put);
  }
}
