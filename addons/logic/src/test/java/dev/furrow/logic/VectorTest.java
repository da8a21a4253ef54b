package dev.furrow.logic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Group;
import dev.furrow.SystemException;
import dev.furrow.Systems;
import dev.furrow.World;
import dev.furrow.logic.Fixtures.Health;
import dev.furrow.logic.Fixtures.Position;
import dev.furrow.logic.Fixtures.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/**
 * Logics that become vector loops give what calling them does, in their components and their
 * fields.
 */
class VectorTest {
  enum Mode implements Component {
    CALM,
    WILD
  }

  record Settings(float gain, int limit) {}

  record Label(String text, short uses) implements Component {}

  static class Timer extends Logic {
    double elapsed;
    boolean armed;

    @Override
    protected void run(Actor self) {
      elapsed += self.tick().seconds();
      armed = elapsed > 1 != armed;
    }
  }

  static final class Charge extends Timer {
    @Inject Settings settings;
    final float bias;
    byte shots;
    char grade = 'a';
    long seen;

    Charge(float bias) {
      this.bias = bias;
      elapsed = bias;
    }

    @Override
    protected void run(Actor self) {
      super.run(self);
      if (self.hasTag(Status.STUNNED)) {
        return;
      }
      seen ^= self.entity().bits();
      self.set(new Position(self.get(Position.class).x() * settings.gain() + bias));
      if (armed && self.get(Mode.class) == Mode.CALM) {
        shots = (byte) (shots + 100);
        self.set(Mode.WILD);
        self.set(new Position(-self.get(Position.class).x()));
      } else if (self.has(Health.class)) {
        grade++;
        self.set(new Health(Math.min(settings.limit(), self.get(Health.class).points() + shots)));
        self.set(Mode.CALM);
      }
    }
  }

  static final class Count extends Logic {
    @Override
    protected void run(Actor self) {
      Label label = self.getOrCreate(Label.class);
      self.set(new Label(label.text(), (short) (label.uses() + 1)));
    }
  }

  static final class Share extends Logic {
    int parts = 3;
    int runs;

    @Override
    protected void run(Actor self) {
      runs++;
      self.set(new Health(self.get(Health.class).points() / parts));
    }
  }

  @Test
  void giveTheSameChecksumAsWithoutSimd() {
    assertThat(checksum(true, 3)).isEqualTo(checksum(true, 1)).isEqualTo(checksum(false, 1));
  }

  @Test
  void rowThatThrowsIsLeftToTheMethod() {
    try (World world = World.create()) {
      Logics logics = Logics.of(world);
      Entities all = logics.spawn(100, draft -> draft.set(new Health(9)).add(new Share()));
      Share broken = logics.actor(all.get(40)).logic(Share.class).orElseThrow();
      broken.parts = 0;

      SystemException failure = catchThrowableOfType(SystemException.class, world::tick);

      assertThat(world.explain()).contains("Share is vector.");
      assertThat(failure.entity()).isEqualTo(all.get(40));
      assertThat(failure).hasCauseInstanceOf(ArithmeticException.class);
      assertThat(broken.runs).isOne();
      assertThat(world.get(all.get(39), Health.class)).isEqualTo(new Health(3));
    }
  }

  record Scale(int unused) {
    int twice(int value) {
      return 2 * value;
    }
  }

  static final class CallsNull extends Logic {
    Scale scale;

    @Override
    protected void run(Actor self) {
      self.set(new Health(scale.twice(self.get(Health.class).points())));
    }
  }

  static final class SetsNull extends Logic {
    Mode mode;

    @Override
    protected void run(Actor self) {
      self.set(mode);
    }
  }

  static final class Blink extends Logic {
    @Override
    protected void run(Actor self) {
      Health before = self.get(Health.class);
      self.set(new Health(0));
      self.set(before);
    }
  }

  @Test
  void nullFieldThrowsAsItDoesInTheMethod() {
    for (Supplier<Logic> logic : List.<Supplier<Logic>>of(CallsNull::new, SetsNull::new)) {
      try (World world = World.create()) {
        Logics.of(world).spawn(100, draft -> draft.set(new Health(9), Mode.CALM).add(logic.get()));

        assertThat(catchThrowableOfType(SystemException.class, world::tick))
            .hasCauseInstanceOf(NullPointerException.class);
      }
    }
  }

  @Test
  void valueThatIsSetBackCountsAsChanged() {
    try (World world = World.create()) {
      List<Health> changed = new ArrayList<>();
      world.schedule(
          Systems.visit((Health health) -> changed.add(health))
              .changed(Health.class)
              .in(Group.LATE_UPDATE));
      Logics.of(world).spawn(100, draft -> draft.set(new Health(9)).add(new Blink()));
      world.tick();
      changed.clear();

      world.tick();

      assertThat(changed).hasSize(100);
    }
  }

  private static long checksum(boolean simd, int threads) {
    try (World world = World.builder().simd(simd).threads(threads).build()) {
      Logics logics = Logics.of(world);
      world.setResource(new Settings(0.5f, 500));
      Entities all =
          logics.spawn(
              9_001,
              draft -> {
                int i = draft.index();
                draft
                    .set(new Position(i), Mode.values()[i % 2], new Label("n" + i, (short) i))
                    .add(new Charge(i % 7 / 3f))
                    .add(new Count());
                if (i % 5 != 0) {
                  draft.set(new Health(i));
                }
                if (i % 11 == 0) {
                  draft.addTag(Status.STUNNED);
                }
                if (i == 8_999) {
                  draft.inject(new Settings(2, 7));
                }
              });
      world.disable(all.get(7_003));
      for (int tick = 0; tick < 6; tick++) {
        world.tick(0.3);
        world.setResource(new Settings(tick, 500 + tick));
      }
      assertThat(world.explain())
          .contains(
              simd
                  ? List.of("Charge is vector.", "Count is vector.")
                  : List.of("Charge is scalar"));
      return world.checksum();
    }
  }
}
