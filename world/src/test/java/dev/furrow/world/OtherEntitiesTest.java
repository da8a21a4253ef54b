package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.measure;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Accumulate;
import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Lookup;
import dev.furrow.SystemException;
import dev.furrow.SystemSpec;
import dev.furrow.Tick;
import dev.furrow.Vec2;
import dev.furrow.World;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Target;
import dev.furrow.world.Parts.Velocity;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lookups and amounts. */
class OtherEntitiesTest {
  record Next(Entity entity) implements Component {}

  record Label(String text, int number) implements Component {}

  record Mixed(byte b, short s, char c, long l, double d, Vec2 v) implements Component {}

  static Rank takeNext(Next next, Lookup<Rank> ranks) {
    return new Rank(ranks.get(next.entity()).value());
  }

  static Position chase(Position p, Next next, Lookup<Velocity> velocities) {
    Velocity v = velocities.getOrDefault(next.entity(), new Velocity(-1, -1));
    return new Position(v.x(), p.y());
  }

  static void hit(Next next, Accumulate<Rank> ranks) {
    ranks.add(next.entity(), new Rank(-1));
  }

  static void push(Next next, Rank rank, Accumulate<Position> positions) {
    positions.add(next.entity(), new Position(1f / (1 + rank.value()), 0));
  }

  private static Entities ring(World world, int size) {
    Entities all = world.spawn(size, Parts::mover);
    for (int i = 0; i < size; i++) {
      world.set(all.get(i), new Next(all.get((i + size - 1) % size)));
    }
    return all;
  }

  @ParameterizedTest
  @CsvSource({"1, true", "1, false", "4, true"})
  void systemThatLooksUpWhatItWritesSeesTheValuesFromBeforeItBegan(int threads, boolean simd) {
    try (World world = World.builder().threads(threads).simd(simd).build()) {
      Entities all = ring(world, 5_000);
      world.schedule(each(OtherEntitiesTest::takeNext).requireVector());
      for (int tick = 0; tick < 3; tick++) {
        world.tick();
      }
      for (int i = 0; i < all.size(); i++) {
        assertThat(world.get(all.get(i), Rank.class).value()).isEqualTo((i + 4_997) % 5_000);
      }
    }
  }

  @Test
  void oldValuesIncludeReferencesAndTheirMemoryGoesBack() {
    try (World world = World.create()) {
      Entities all = ring(world, 40_000);
      all.forEach(e -> world.set(e, new Label(e.toString(), 0)));
      long before = world.memoryUsed();
      for (int run = 0; run < 20; run++) {
        world.run(
            each((Next n, Lookup<Label> labels) -> labels.get(n.entity())).typed(Label.class));
      }
      assertThat(world.get(all.get(25), Label.class).text()).isEqualTo(all.get(5).toString());
      assertThat(world.memoryUsed()).isEqualTo(before);
    }
  }

  @Test
  void copyThatPassesTheMemoryLimitIsNamedAndGivenBack() {
    try (World world = World.builder().memoryLimit(3 << 20).build()) {
      world.spawn(250_000, i -> new Position(i, 0));
      long before = world.memoryUsed();
      world.schedule(each((Entity e, Lookup<Position> all) -> all.get(e)).typed(Position.class));
      assertThatThrownBy(world::tick).hasMessageContaining("needs a copy of it");
      assertThat(world.memoryUsed()).isEqualTo(before);
    }
  }

  @Test
  void lookupSeesAllOfAnEarlierWriterAndNoneOfALaterOne() {
    try (World world = Parts.world(4)) {
      Entities all = world.spawn(5_000, Parts::mover);
      for (int i = 0; i < all.size(); i++) {
        world.set(all.get(i), new Next(all.get(all.size() - 1 - i)));
      }
      world.schedule(each((Velocity v) -> new Velocity(7, 0)));
      world.schedule(each(OtherEntitiesTest::chase).requireVector());
      world.schedule(each((Velocity v) -> new Velocity(9, 0)));
      world.tick();
      assertThat(world.run(measure((Position p) -> p.x() == 7).count())).isEqualTo(5_000);
    }
  }

  @Test
  void missingEntityGivesTheDefaultOrFailsByName() {
    try (World world = World.create()) {
      Entities all = ring(world, 100);
      world.destroy(all.get(40));
      world.remove(all.get(60), Velocity.class);
      world.run(each(OtherEntitiesTest::chase));
      assertThat(world.get(all.get(41), Position.class).x()).isEqualTo(-1);
      assertThat(world.get(all.get(61), Position.class).x()).isEqualTo(-1);
      assertThat(world.get(all.get(62), Position.class).x()).isEqualTo(2);
      assertThatThrownBy(() -> world.run(each(OtherEntitiesTest::takeNext)))
          .hasMessageContaining("on entity " + all.get(41))
          .hasMessageContaining("Cannot look up Rank of entity " + all.get(40));
    }
  }

  @Test
  void twoEntitiesThatEachTakeOneFromAThirdTakeTwo() {
    try (World world = World.create()) {
      Entity victim = world.spawn(new Rank(10));
      Entity bystander = world.spawn(new Rank(10));
      world.spawn(2, _ -> new Next(victim));
      world.spawn(new Next(Entity.NONE));
      List<Entity> changed = new ArrayList<>();
      SystemSpec reader = visit((Entity e) -> changed.add(e)).changed(Rank.class);
      world.run(reader);
      changed.clear();
      world.run(visit(OtherEntitiesTest::hit).requireParallel());
      world.run(reader);
      assertThat(world.get(victim, Rank.class).value()).isEqualTo(8);
      assertThat(world.get(bystander, Rank.class).value()).isEqualTo(10);
      assertThat(changed).containsExactly(victim);
    }
  }

  @ParameterizedTest
  @CsvSource({"1", "3", "8"})
  void amountsLandInStorageOrderBeforeTheNextSystem(int threads) {
    try (World world = Parts.world(threads)) {
      Entity sink = world.spawn(new Position(0, 0), new Velocity(0, 0));
      record Source(Rank rank, Next next) implements Bundle {}
      world.spawn(100_000, i -> new Source(new Rank(i), new Next(sink)));
      world.schedule(visit(OtherEntitiesTest::push));
      world.schedule(each((Position p) -> new Velocity(p.x(), 0)));
      float expected = 0;
      for (int tick = 0; tick < 4; tick++) {
        world.tick();
        for (int i = 0; i < 100_000; i++) {
          expected += 1f / (1 + i);
        }
        assertThat(world.get(sink, Velocity.class).x()).isEqualTo(expected);
      }
    }
  }

  @Test
  void everyKindOfNumberAddsAsCompoundAssignmentDoes() {
    try (World world = World.create()) {
      Mixed value = new Mixed((byte) 100, (short) -30_000, 'a', 1L << 62, 0.5, new Vec2(1, 2));
      Entity entity = world.spawn(value);
      world.run(once((Accumulate<Mixed> sums) -> sums.add(entity, value)).typed(Mixed.class));
      assertThat(world.get(entity, Mixed.class))
          .isEqualTo(
              new Mixed((byte) -56, (short) 5_536, (char) 194, Long.MIN_VALUE, 1, new Vec2(2, 4)));
    }
  }

  @Test
  void amountsOfAFailedSystemNeverLand() {
    try (World world = World.create()) {
      Entity entity = world.spawn(new Rank(0));
      world.schedule(
          once(
                  (Accumulate<Rank> ranks, Tick tick) -> {
                    ranks.add(entity, new Rank(1));
                    if (tick.seconds() == 2) {
                      throw new IllegalStateException();
                    }
                  })
              .typed(Rank.class));
      assertThatThrownBy(() -> world.tick(2)).isInstanceOf(SystemException.class);
      world.tick(1);
      assertThat(world.get(entity, Rank.class).value()).isEqualTo(1);
    }
  }

  @Test
  void misuseIsRefusedWithTheRemedy() {
    try (World world = World.create()) {
      Entity entity = world.spawn(new Rank(0));
      assertThatThrownBy(() -> world.schedule(once((Lookup<Rank> ranks) -> {})))
          .hasMessageContaining("Java erases T from a lambda");
      assertThatThrownBy(
              () -> world.schedule(once((Accumulate<Target> sums) -> {}).typed(Target.class)))
          .hasMessageContaining("its field entity is not a number");
      List<Runnable> later = new ArrayList<>();
      world.run(
          once(
                  (Lookup<Rank> ranks, Accumulate<Rank> sums) -> {
                    later.add(() -> ranks.get(entity));
                    later.add(() -> ranks.has(entity));
                    later.add(() -> sums.add(entity, new Rank(1)));
                  })
              .typed(Rank.class, Rank.class));
      later.forEach(
          use -> assertThatThrownBy(use::run).hasMessageContaining("kept after its system's call"));
    }
  }
}
