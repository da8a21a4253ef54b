package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Entities;
import dev.furrow.Rng;
import dev.furrow.SystemException;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Velocity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How systems' random numbers are keyed. */
class RandomTest {
  static Position scatter(Rank rank, Rng rng) {
    return new Position(
        rng.nextFloat(), rank.value() % 2 == 0 ? (float) rng.nextGaussian() : rng.nextInt(10));
  }

  private static List<Position> draws(World.Builder settings, Consumer<World> runs) {
    try (World world = settings.build()) {
      Entities all = world.spawn(3_000, Parts::mover);
      runs.accept(world);
      return all.stream().map(e -> world.get(e, Position.class)).toList();
    }
  }

  private static void repeat(World world, int times) {
    IntStream.range(0, times).forEach(_ -> world.run(each(RandomTest::scatter).named("scatter")));
  }

  @Test
  void numbersDependOnSeedNameRunAndEntityAlone() {
    List<Position> expected =
        draws(World.builder().threads(1).simd(false), world -> repeat(world, 2));
    assertThat(
            draws(
                World.builder().threads(4),
                world -> {
                  world.run(each(RandomTest::scatter).named("other").requireVector());
                  world
                      .query()
                      .entities()
                      .forEach(
                          e -> world.set(e, e.bits() % 3 == 0 ? new Frozen() : new Velocity(0, 0)));
                  world.schedule(
                      each((Rank r, Rng rng) -> ("" + r).isEmpty() ? null : scatter(r, rng))
                          .named("scatter")
                          .every(2));
                  IntStream.range(0, 4).forEach(_ -> world.tick());
                }))
        .isEqualTo(expected);
    assertThat(draws(World.builder(), world -> repeat(world, 1)))
        .doesNotContainAnyElementsOf(expected);
    assertThat(draws(World.builder().seed(1), world -> repeat(world, 2)))
        .doesNotContainAnyElementsOf(expected);
  }

  @Test
  void failedRunIsGivenTheSameNumbersAgain() {
    List<Long> drawn = new ArrayList<>();
    try (World world = World.create()) {
      world.schedule(
          once((Rng rng, Tick tick) -> drawn.add(rng.nextLong() / (long) tick.seconds()))
              .named("draw"));
      assertThatThrownBy(() -> world.tick(0)).isInstanceOf(SystemException.class);
      world.tick();
    }
    try (World world = World.create()) {
      world.run(once((Rng rng) -> drawn.add(rng.nextLong())).named("draw"));
    }
    assertThat(drawn).hasSize(2).containsOnly(drawn.getFirst());
  }

  @Test
  void setUpGeneratorCarriesOnAndFollowsTheSeed() {
    try (World a = World.builder().seed(7).build();
        World b = World.builder().seed(7).build()) {
      long first = a.rng().nextLong();
      assertThat(a.rng().nextLong()).isNotEqualTo(first);
      Entities made = b.spawn(1, _ -> new Rank((int) b.rng().nextLong()));
      assertThat(b.get(made.get(0), Rank.class).value()).isEqualTo((int) first);
      assertThatThrownBy(() -> b.run(once(() -> b.rng()).parallel()))
          .hasMessageContaining("an Rng parameter");
    }
  }

  @Test
  void unnamedLambdaIsRefused() {
    try (World world = World.create()) {
      assertThatThrownBy(() -> world.schedule(each((Rank r, Rng rng) -> r)))
          .hasMessageContaining("Add named()");
    }
  }
}
