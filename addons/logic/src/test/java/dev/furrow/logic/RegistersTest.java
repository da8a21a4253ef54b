package dev.furrow.logic;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Group;
import dev.furrow.SystemException;
import dev.furrow.World;
import dev.furrow.logic.Fixtures.Drift;
import dev.furrow.logic.Fixtures.Health;
import dev.furrow.logic.Fixtures.Hit;
import dev.furrow.logic.Fixtures.Marker;
import dev.furrow.logic.Fixtures.Position;
import dev.furrow.logic.Fixtures.Status;
import dev.furrow.spi.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A busy list that reaches the world only through its handle takes its turns with the values in
 * registers. A function at the end of the list prevents that, and must make no difference.
 */
class RegistersTest {
  static class Meddle extends Logic {
    final int rarity;
    boolean fails;

    Meddle(int rarity) {
      this.rarity = rarity;
    }

    @Override
    protected void run(Actor self) {
      Position before = self.get(Position.class);
      self.set(new Position(before.x() + 1));
      if (fails) {
        throw new IllegalStateException("no");
      }
      switch (self.rng().nextInt(rarity)) {
        case 0 -> self.set(before);
        case 1 -> self.send(new Hit(1));
        case 2 -> self.addTag(Status.STUNNED);
        case 3 -> self.set(new Health(self.getOrCreate(Health.class).points() + 1));
        case 4 -> self.set(new Health(3));
        case 5 -> self.remove(Health.class);
        case 6 -> self.removeLogic(MeddleMore.class);
        case 7 -> self.other(new Entity(self.entity().bits() + 1)).destroy();
        case 8 -> self.other(new Entity(self.entity().bits() - 1)).send(new Hit(2));
        case 9 -> self.destroy();
        default -> {}
      }
      if (self.isAlive() && self.rng().chance(0.5)) {
        self.set(new Position(self.get(Position.class).x() + self.tagCount(Status.STUNNED)));
      }
    }
  }

  static final class MeddleMore extends Meddle {
    MeddleMore(int rarity) {
      super(rarity);
    }
  }

  static Marker keep(Marker marker) {
    return marker;
  }

  @ParameterizedTest
  @ValueSource(ints = {12, 100, 5_000})
  void givesWhatDirectCallsDo(int rarity) {
    assertThat(history(rarity, true)).hasSizeGreaterThan(10_000).isEqualTo(history(rarity, false));
  }

  @Test
  void failureNamesItsLogicAndEntityAndKeepsEarlierWrites() {
    try (World world = World.create()) {
      Logics logics = Logics.of(world);
      Entities all =
          logics.spawn(
              12_000,
              draft ->
                  draft.set(new Position(0)).add(new Drift()).add(new Meddle(Integer.MAX_VALUE)));
      logics.actor(all.get(5_000)).logic(Meddle.class).orElseThrow().fails = true;

      SystemException failure = catchThrowableOfType(SystemException.class, world::tick);

      assertThat(List.of(failure.system(), failure.entity()))
          .containsExactly("Meddle::run", all.get(5_000));
      assertThat(Stream.of(4_999, 5_000, 5_001).map(i -> world.get(all.get(i), Position.class).x()))
          .containsExactly(2f, 2f, 0f);
    }
  }

  private static List<Object> history(int rarity, boolean inRegisters) {
    List<Object> log = new ArrayList<>();
    try (World world = World.create()) {
      Logics logics = Logics.of(world);
      logics.spawn(
          12_000,
          draft -> {
            draft.set(new Position(0)).add(new Meddle(rarity)).add(new MeddleMore(rarity));
            if (!inRegisters) {
              draft.add(Logic.of(each(RegistersTest::keep)));
            }
          });
      logics.subscribe(
          Hit.class,
          (self, _) ->
              log.add(List.of(self.entity(), self.get(Position.class), self.rng().nextInt())));
      world.schedule(
          visit((Entity e, Position p) -> log.add(List.of(e, p, world.has(e, Health.class))))
              .changed(Position.class));
      for (int tick = 0; tick < 3; tick++) {
        world.tick();
      }
      Plan first =
          Host.of(world)
              .extension(Wiring.class, Wiring::new)
              .registry
              .passIn(Group.UPDATE)
              .plans()
              .stream()
              .filter(plan -> plan.cursor != null)
              .findFirst()
              .orElse(null);
      assertThat(first != null).isEqualTo(inRegisters);
    }
    return log;
  }
}
