package dev.furrow.world;

import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Bundle;
import dev.furrow.Commands;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.LimitException;
import dev.furrow.Prefab;
import dev.furrow.SystemException;
import dev.furrow.World;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Target;
import dev.furrow.world.Parts.Velocity;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
  private final World world = Parts.world(2);

  @AfterEach
  void close() {
    Parts.checkInvariants(world);
    world.close();
  }

  @Test
  void recordedOrderDecidesAndCommandsOnTheDeadAreCounted() {
    Entities all = world.spawn(3, Rank::new);
    world.run(
        once((Commands commands) -> {
          commands.set(all.get(0), new Frozen());
          commands.remove(all.get(0), Frozen.class);
          commands.remove(all.get(1), Frozen.class);
          commands.set(all.get(1), new Frozen());
          commands.destroy(all.get(2));
          commands.set(all.get(2), new Frozen());
          commands.remove(all.get(2), Rank.class);
        }));

    assertThat(world.has(all.get(0), Frozen.class)).isFalse();
    assertThat(world.has(all.get(1), Frozen.class)).isTrue();
    assertThat(world.isAlive(all.get(2))).isFalse();
    assertThat(world.skippedCommands()).isEqualTo(2);
  }

  @Test
  void entityThatTwoSystemsDestroyDiesOnceAndFreesOneSlot() {
    world.spawn(new Rank(0));
    world.schedule(visit((Entity e, Commands commands) -> commands.destroy(e)));
    world.schedule(visit((Entity e, Rank id, Commands commands) -> commands.destroy(e)));
    world.tick();

    assertThat(world.skippedCommands()).isEqualTo(1);
    assertThat(world.spawn(2, Rank::new))
        .extracting(Entity::toString)
        .containsExactly("0v2", "1v1");
  }

  @Test
  void laterSystemsOfTheTickDoNotSeeCommandsYet() {
    List<Long> counts = new ArrayList<>();
    world.schedule(once((Commands commands) -> commands.spawn(new Rank(1))));
    world.schedule(once(() -> counts.add(world.count())));
    world.tick();
    world.tick();
    assertThat(counts).containsExactly(0L, 1L);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8})
  void spawnsFromManyChunksApplyBySystemAndThenInStorageOrder(int threads) {
    try (World busy = Parts.world(threads)) {
      busy.spawn(50_000, Rank::new);
      busy.schedule(
          visit((Rank id, Commands commands) -> commands.spawn(new Position(id.value(), 0))));
      busy.schedule(
          visit((Rank id, Commands commands) -> commands.spawn(new Position(id.value(), 1))));
      busy.tick();

      List<Position> byHandle =
          IntStream.range(50_000, 150_000)
              .mapToObj(slot -> busy.get(new Entity(1L << 32 | slot), Position.class))
              .toList();
      assertThat(byHandle)
          .isEqualTo(
              IntStream.range(0, 100_000)
                  .mapToObj(i -> new Position(i % 50_000, i < 50_000 ? 0 : 1))
                  .toList());
    }
  }

  @Test
  void spawnThenGivesTheRealHandleAndMayChainWithoutEnd() {
    world.run(once((Commands commands) -> chain(commands, Entity.NONE, 100_000)));

    Entity link = Parts.inStorageOrder(world).getLast();
    int length = 0;
    for (; world.isAlive(link); length++) {
      link = world.get(link, Target.class).entity();
    }
    assertThat(length).isEqualTo(100_000);
  }

  private static void chain(Commands commands, Entity previous, int left) {
    if (left > 0) {
      commands.spawnThen(
          new Target(previous, 0, (byte) 0), (born, more) -> chain(more, born, left - 1));
    }
  }

  @Test
  void callbackSeesEveryEarlierCommandApplied() {
    Entities all = world.spawn(100, Rank::new);
    List<Object> seen = new ArrayList<>();
    world.run(
        once((Commands commands) -> {
          all.forEach(e -> commands.set(e, new Position(7, 8)));
          commands.spawnThen(
              new Rank(-1),
              (born, _) -> {
                seen.add(world.get(born, Rank.class));
                seen.add(world.get(all.get(99), Rank.class));
                seen.add(world.get(all.get(99), Position.class));
              });
        }));
    assertThat(seen).containsExactly(new Rank(-1), new Rank(99), new Position(7, 8));
  }

  @Test
  void callbackThatThrowsIsItsSystemsFailure() {
    world.schedule(
        once(
                (Commands commands) -> {
                  commands.spawnThen(new Rank(0), (born, more) -> more.destroy(null));
                  commands.spawn(new Rank(1));
                })
            .named("nursery"));
    assertThatThrownBy(world::tick)
        .isInstanceOf(SystemException.class)
        .hasMessageContaining("System nursery failed on entity 0v1");
    assertThat(world.count()).isEqualTo(1);
  }

  @Test
  void refusedCommandLeavesNoTraceAmongTheOthers() {
    world.run(
        once((Commands commands) -> {
          commands.spawn(new Rank(1));
          assertThatThrownBy(() -> commands.spawn(new Rank(2), new Target(null, 0, (byte) 0)))
              .hasMessageContaining("Target.entity is null");
          assertThatThrownBy(() -> commands.spawn(new Rank(3), Parts.mover(3)))
              .hasMessageContaining("Rank is given twice");
          commands.spawn(new Rank(4));
        }));
    assertThat(Parts.inStorageOrder(world))
        .extracting(e -> world.get(e, Rank.class).value())
        .containsExactly(1, 4);
  }

  @Test
  void commandsThatAreKeptOrPassedToAnotherThreadAreRefused() {
    Commands[] kept = new Commands[1];
    world.run(
        once((Commands commands) -> {
          kept[0] = commands;
          assertThatThrownBy(
                  CompletableFuture.runAsync(commands::spawn, r -> new Thread(r).start())::join)
              .hasMessageContaining("another thread");
        }));
    assertThatIllegalStateException()
        .isThrownBy(kept[0]::spawn)
        .withMessageContaining("kept after");
    world.tick();
    assertThat(world.count()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8})
  void outerSystemsCommandsAreRefusedInsideAParallelOne(int threads) {
    try (World busy = Parts.world(threads)) {
      busy.spawn(20_000, Rank::new);
      assertThatThrownBy(() ->
              busy.run(
                  once((Commands outer) ->
                      busy.run(visit((Entity e) -> outer.destroy(e)).parallel()))))
          .hasMessageContainingAll("on entity 0v1", "only inside the call");
      assertThat(busy.count()).isEqualTo(20_000);
    }
  }

  @Test
  void memoryLimitInTheMiddleOfCommandsLeavesEveryEntityWhole() {
    try (World small = World.builder().memoryLimit(120_000).build()) {
      Entities all = small.spawn(10_000, Rank::new);
      assertThatThrownBy(() ->
              small.run(
                  visit((Entity e, Rank id, Commands commands) ->
                      commands.set(e, new Target(e, id.value(), (byte) 1)))))
          .isInstanceOf(LimitException.class);

      Parts.checkInvariants(small);
      assertThat(small.has(all.get(0), Target.class)).isTrue();
      for (int i = 0; i < all.size(); i++) {
        Entity e = all.get(i);
        assertThat(small.get(e, Rank.class)).isEqualTo(new Rank(i));
        assertThat(
                !small.has(e, Target.class)
                    || small.get(e, Target.class).equals(new Target(e, i, (byte) 1)))
            .isTrue();
      }
    }
  }

  @Test
  void spawnsOfSeveralPartsGiveWhatDirectCallsGive() {
    IntFunction<Bundle[]> parts =
        i ->
            switch (i % 1_500 < 1_400 ? 0 : i / 3 % 4) {
              case 0 -> new Bundle[] {new Parts.Rank(i), new Parts.Position(i, -i)};
              case 1 -> new Bundle[] {new Parts.Rank(i), new Parts.Velocity(i, -i)};
              case 2 -> new Bundle[] {new Parts.Frozen(), Parts.mover(i)};
              default -> new Bundle[0];
            };
    try (World later = Parts.world(1);
        World direct = Parts.world(1)) {
      List<Entity> born = new ArrayList<>();
      later.run(
          once((Commands commands) -> {
            for (int i = 0; i < 4_000; i++) {
              commands.spawn(parts.apply(i));
            }
            commands.spawnThen(new Parts.Rank(1), (entity, _) -> born.add(entity));
            commands.spawnThen(new Parts.Rank(2), (entity, _) -> born.add(entity));
          }));
      for (int i = 0; i < 4_000; i++) {
        direct.spawn(parts.apply(i));
      }

      assertThat(born)
          .containsExactly(direct.spawn(new Parts.Rank(1)), direct.spawn(new Parts.Rank(2)));
      assertThat(later.checksum()).isEqualTo(direct.checksum());
      Parts.checkInvariants(later);
    }
  }

  @Test
  void spawnsOfOneSizeButOtherTypesStayApart() {
    Prefab ranked = Prefab.of("ranked", new Rank(7));
    try (World fresh = Parts.world(1)) {
      fresh.run(
          once((Commands commands) -> {
            for (int i = 0; i < 40; i++) {
              commands.spawn(new Rank(i), i % 8 < 5 ? new Position(i, 0) : new Velocity(i, 0));
            }
            commands.spawnThen(ranked, (born, later) -> later.set(born, new Velocity(1, 1)));
          }));

      assertThat(fresh.query(Position.class).count()).isEqualTo(25);
      assertThat(fresh.query(Velocity.class).count()).isEqualTo(16);
    }
  }
}
