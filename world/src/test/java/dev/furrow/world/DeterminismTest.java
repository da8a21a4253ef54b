package dev.furrow.world;

import static dev.furrow.Systems.chunks;
import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Chunk;
import dev.furrow.Column;
import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.SystemSpec;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Target;
import dev.furrow.world.Parts.Velocity;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeterminismTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 70, 1_500, 30_000})
  void oneChecksumAtAnyThreadCountWithSimdOnOrOff(int count) {
    long expected = simulate(World.builder().threads(1).simd(false).build(), count);
    for (int threads : new int[] {1, 2, 8}) {
      for (boolean simd : new boolean[] {true, false}) {
        assertThat(simulate(World.builder().threads(threads).simd(simd).build(), count))
            .as("%d threads, SIMD %s", threads, simd)
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void runningChunkByChunkGivesWhatRunningSystemBySystemGives() {
    try (World together = Parts.world(2);
        World apart = Parts.world(1)) {
      together.spawn(5_000, Parts::mover);
      apart.spawn(5_000, Parts::mover);
      apart.tick(0.1);
      together.tick(0.1);
      arithmetic().forEach(together::schedule);
      together.tick(0.1);
      arithmetic().forEach(apart::run);

      assertThat(together.checksum()).isEqualTo(apart.checksum());
    }
  }

  @Test
  void twoWorldsOnTwoThreadsThatMetTheirTypesInDifferentOrdersAgree() {
    World forwards = Parts.world(2);
    World backwards = Parts.world(2);
    List<Class<? extends Component>> types =
        List.of(Rank.class, Position.class, Velocity.class, Target.class, Frozen.class);
    types.forEach(forwards::components);
    types.reversed().forEach(backwards::components);

    var other =
        CompletableFuture.supplyAsync(() -> simulate(forwards, 5_000), r -> new Thread(r).start());
    assertThat(simulate(backwards, 5_000)).isEqualTo(other.join());
  }

  private static long simulate(World world, int count) {
    try (world) {
      world.spawn(count, Parts::mover);
      arithmetic().forEach(world::schedule);
      structure().forEach(world::schedule);
      for (int tick = 0; tick < 8; tick++) {
        world.tick(0.1);
      }
      Parts.checkInvariants(world);
      return world.checksum();
    }
  }

  private static List<SystemSpec> arithmetic() {
    return List.of(
        each((Position p, Velocity v, Tick t) ->
                new Position(p.x() + v.x() * t.dt(), p.y() + v.y()))
            .without(Frozen.class)
            .requireVector(),
        each((Position p, Velocity v) -> p.y() < 0 ? new Velocity(v.x(), Math.abs(v.y()) * 2) : v)
            .requireVector(),
        each((Rank id) -> new Rank(Integer.reverse(id.value() * 31 + 7))).requireParallel(),
        chunks(DeterminismTest::addRowNumbers).writes(Position.class).requireParallel(),
        each((Velocity v, Position p) -> new Velocity((float) StrictMath.sin(p.x()), v.y())));
  }

  private static void addRowNumbers(Chunk chunk) {
    Column.OfFloat x = chunk.floats(Position.class, "x");
    for (int row = 0; row < chunk.size(); row++) {
      x.set(row, x.get(row) + row);
    }
  }

  private static List<SystemSpec> structure() {
    int[] seen = {0};
    return List.of(
        visit(
                (Entity e, Rank id, Commands commands) -> {
                  if (id.value() % 11 == 0) {
                    commands.destroy(e);
                    commands.spawnThen(
                        Parts.mover(id.value() % 1000),
                        (born, later) -> later.set(born, new Target(e, 1, (byte) 2)));
                  }
                })
            .requireVector(),
        once((Tick t, Commands commands) -> commands.spawn(Parts.mover((int) t.number()))),
        visit((Entity e, Position p, Commands commands) -> {
          if ((int) p.x() % 5 == 0) {
            commands.set(e, new Frozen());
          }
        }),
        each((Rank id) -> new Rank(id.value() + seen[0]++)),
        visit((Entity e, Target t, Commands commands) -> commands.remove(e, Frozen.class)));
  }
}
