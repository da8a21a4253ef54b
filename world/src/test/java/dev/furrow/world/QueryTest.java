package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.world.Parts.checkInvariants;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.LimitException;
import dev.furrow.Query;
import dev.furrow.World;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Velocity;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryTest {
  enum Mood implements Component {
    CALM,
    ANGRY {}
  }

  private final World world = World.create();

  @AfterEach
  void close() {
    checkInvariants(world);
    world.close();
  }

  @Test
  void keptQueryFollowsComponentsAndNewArchetypes() {
    Query either =
        world.query(Rank.class).anyOf(Position.class, Velocity.class).without(Frozen.class);
    Entity entity = world.spawn(new Rank(1));
    assertThat(either.first()).isEmpty();
    world.set(entity, new Velocity(0, 0));
    assertThat(either.single()).isEqualTo(entity);
    world.set(entity, new Frozen());
    assertThat(either.isEmpty()).isTrue();
  }

  @Test
  void singleNamesTheQueryWhenThereAreNoneOrTwo() {
    Query query = world.query(Rank.class).without(Frozen.class);
    assertThatThrownBy(query::single)
        .isInstanceOf(NoSuchElementException.class)
        .hasMessageContaining("no entity for query().with(Rank).without(Frozen)");
    world.spawn(3, Rank::new);
    assertThatThrownBy(query::single)
        .hasMessageContaining("3 entities")
        .hasMessageContaining("0v1 and 1v1");
  }

  @Test
  void worldMayChangeWhileHandlesAreGoneThrough() {
    world.spawn(3_000, Rank::new);
    for (Entity entity : world.query(Rank.class)) {
      world.destroy(entity);
      world.spawn(new Rank(-1));
    }
    assertThat(world.query(Rank.class).stream().map(e -> world.get(e, Rank.class)))
        .hasSize(3_000)
        .containsOnly(new Rank(-1));
  }

  @Test
  void sortingIsStableAndOrdersFloatsAsTheirBoxesDo() {
    float[] keys = {3, Float.NaN, -0f, 0f, -7, 3, Float.NEGATIVE_INFINITY};
    Entities all = world.spawn(keys.length, i -> new Position(keys[i], 0));
    List<Entity> expected = IntStream.of(6, 4, 2, 3, 0, 5, 1).mapToObj(all::get).toList();
    assertThat(world.query().sortedBy(Position.class, Position::x))
        .containsExactlyElementsOf(expected);
    assertThat(world.query().sortedBy(Position.class, p -> (double) p.x()))
        .containsExactlyElementsOf(expected);
  }

  @Test
  void optionalComponentIsNullWhereAbsentAndTheLoopStaysVector() {
    Entities bare = world.spawn(100, _ -> new Position(1, 1));
    Entities moving = world.spawn(100, Parts::mover);
    world.disable(moving.get(7), Velocity.class);
    world.run(
        each((Position p, Velocity v) -> new Position(v == null ? -1 : v.x(), p.y()))
            .optional(Velocity.class)
            .requireVector());
    assertThat(world.get(bare.get(5), Position.class).x()).isEqualTo(-1);
    assertThat(world.get(moving.get(7), Position.class).x()).isEqualTo(-1);
    assertThat(world.get(moving.get(8), Position.class).x()).isEqualTo(3);
  }

  @Test
  void enumConstantFiltersWithoutMovingAnything() {
    Entities all = world.spawn(200, i -> i % 50 == 0 ? Mood.ANGRY : Mood.CALM);
    world.components(Mood.class).set(all.get(1), Mood.ANGRY);
    assertThat(world.query().with(Mood.ANGRY))
        .containsExactly(all.get(0), all.get(1), all.get(50), all.get(100), all.get(150));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 1_023, 1_024, 1_025, 5_000})
  void wholeQueryChangesKeepEveryValue(int count) {
    Entity there = world.spawn(new Rank(-1), new Velocity(9, 9));
    Entities all = world.spawn(count, Rank::new);
    Query query = world.query(Rank.class);
    assertThat(query.without(Velocity.class).set(new Velocity(1, 2))).isEqualTo(count);
    checkInvariants(world);
    assertThat(world.get(there, Velocity.class)).isEqualTo(new Velocity(9, 9));
    assertThat(all).allMatch(e -> world.get(e, Velocity.class).equals(new Velocity(1, 2)));
    query.remove(Velocity.class);
    assertThat(IntStream.range(0, count))
        .allMatch(i -> world.get(all.get(i), Rank.class).value() == i);
    assertThat(query.destroy()).isEqualTo(count + 1);
    assertThat(all).noneMatch(world::isAlive);
  }

  @Test
  void setThatPassesTheMemoryLimitChangesNoEntityByHalf() {
    try (World small = World.builder().memoryLimit(600_000).build()) {
      small.spawn(100_000, Rank::new);
      long before = small.checksum();
      assertThatThrownBy(() -> small.query().set(new Velocity(1, 1)))
          .isInstanceOf(LimitException.class);
      assertThat(small.checksum()).isEqualTo(before);
      checkInvariants(small);
    }
  }

  @Test
  void systemChangesAQueryThroughCommandsAlone() {
    world.spawn(10, Rank::new);
    Query ranked = world.query(Rank.class);
    assertThatThrownBy(() -> world.run(once(() -> ranked.destroy())))
        .hasMessageContaining("Commands");
    world.run(once((Commands commands) -> commands.setAll(ranked, new Frozen())).requireParallel());
    assertThat(ranked.with(Frozen.class).count()).isEqualTo(10);
    try (World other = World.create()) {
      assertThatThrownBy(() -> other.run(once((Commands c) -> c.destroyAll(ranked))))
          .hasMessageContaining("another world's");
    }
  }
}
