package dev.furrow.world;

import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.Links;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import dev.furrow.spi.Host;
import dev.furrow.spi.Locations;
import dev.furrow.spi.StoredType;
import dev.furrow.spi.Trail;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Rank;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Readers of changes hear of writes that are not a system's result or a plain set. */
class OtherWritesTest {
  record Road(int length) implements Link {}

  record Wide(byte b, short s, int i, long l, String text) implements Component {}

  private final World world = Parts.world(1);
  private final Host host = Host.of(world);
  private final List<Entity> changed = new ArrayList<>();

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void aSourceChangesWithEachLinkThatItGainsLosesOrAlters() {
    Entities towns = world.spawn(3, Rank::new);
    Entity home = towns.get(0);
    world.link(home, new Road(1), towns.get(1));
    SystemSpec reader = readerOf(Road.class);

    assertThat(after(reader, () -> world.link(home, new Road(2), towns.get(2)))).containsOnly(home);
    assertThat(after(reader, () -> world.link(home, new Road(2), towns.get(2)))).isEmpty();
    assertThat(after(reader, () -> world.link(home, new Road(3), towns.get(2)))).containsOnly(home);
    assertThat(after(reader, () -> world.unlink(home, Road.class, towns.get(1))))
        .containsOnly(home);

    Links<Road> roads = world.links(Road.class);
    assertThat(roads.has(home, towns.get(2))).isTrue();
    assertThat(roads.has(home, towns.get(1))).isFalse();
    List<Object> into = new ArrayList<>();
    roads.forEachSource(towns.get(2), (source, road) -> into.addAll(List.of(source, road)));
    assertThat(into).containsExactly(home, new Road(3));
  }

  @Test
  void settingAQueryChangesOnlyThoseThatDiffered() {
    Entities all = world.spawn(3, Rank::new);

    assertThat(after(readerOf(Rank.class), () -> world.query(Rank.class).set(new Rank(1))))
        .containsExactly(all.get(0), all.get(2));
  }

  @Test
  void replacingARowChangesItJustIfItDiffered() {
    Entity entity = world.spawn(new Rank(1));
    SystemSpec reader = readerOf(Rank.class);

    assertThat(after(reader, () -> replace(entity, new Rank(1)))).isEmpty();
    assertThat(after(reader, () -> replace(entity, new Rank(2)))).containsExactly(entity);
    assertThat(world.get(entity, Rank.class)).isEqualTo(new Rank(2));
    assertThatThrownBy(() -> replace(entity, new Frozen())).hasMessageContaining("Frozen");
  }

  @Test
  void copyingFieldsCarriesEachWidthAndChangesARowJustIfOneDiffered() {
    Wide plain = new Wide((byte) 0, (short) 0, 0, 0, "");
    SystemSpec reader = readerOf(Wide.class);
    for (Wide value :
        List.of(
            plain,
            new Wide((byte) -1, (short) 0, 0, 0, ""),
            new Wide((byte) 0, (short) -300, 0, 0, ""),
            new Wide((byte) 0, (short) 0, -70_000, 0, ""),
            new Wide((byte) 0, (short) 0, 0, Long.MIN_VALUE, ""),
            new Wide((byte) 0, (short) 0, 0, 0, "text"))) {
      Entity from = world.spawn(value);
      Entity to = world.spawn(plain);
      world.run(reader);

      assertThat(after(reader, () -> copyFields(from, to)))
          .isEqualTo(value.equals(plain) ? List.of() : List.of(to));
      assertThat(world.get(to, Wide.class)).isEqualTo(value);
    }
  }

  @Test
  void aTrailListsThoseThatComeInBulkOrByAMove() {
    Entity late = world.spawn(new Frozen());
    world.spawn(new Rank(0));
    Trail trail = new Trail();
    try (var _ = host.hold()) {
      host.follow(trail, host.type(Rank.class), true);
    }
    trail.clear(100);

    Entities born = world.spawn(3, Rank::new);
    world.set(late, new Rank(9));

    assertThat(IntStream.range(0, trail.size()).mapToObj(i -> new Entity(trail.handle(i))))
        .containsOnly(born.get(0), born.get(1), born.get(2), late);
  }

  private void replace(Entity entity, Component value) {
    try (var _ = host.hold()) {
      int at = host.locate(entity.bits());
      assertThat(host.type(Rank.class).replace(Locations.chunk(at), Locations.row(at), value))
          .isTrue();
    }
  }

  private void copyFields(Entity from, Entity to) {
    try (var _ = host.hold()) {
      StoredType type = host.type(Wide.class);
      long[] bits = new long[type.fieldCount() + 1];
      Object[] references = new Object[bits.length];
      type.copyOut(host.locate(from.bits()), bits, references, 1);
      type.copyIn(host.locate(to.bits()), bits, references, 1);
    }
  }

  private SystemSpec readerOf(Class<? extends Component> type) {
    SystemSpec reader = visit((Entity entity) -> changed.add(entity)).changed(type);
    world.run(reader);
    return reader;
  }

  private List<Entity> after(SystemSpec reader, Runnable write) {
    write.run();
    changed.clear();
    world.run(reader);
    return List.copyOf(changed);
  }
}
