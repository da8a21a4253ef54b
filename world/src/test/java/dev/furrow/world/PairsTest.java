package dev.furrow.world;

import static dev.furrow.Systems.once;
import static dev.furrow.Systems.pairs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.EventReader;
import dev.furrow.EventWriter;
import dev.furrow.World;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Velocity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PairsTest {
  record Score(long sum, short met) implements Component {}

  record Scores(Score first, Score second) {}

  record Name(String text) implements Component {}

  record Touch(Entity first, Entity second) {}

  static Scores meet(Rank a, Rank b) {
    return new Scores(
        new Score(b.value(), (short) 1), new Score(1_000_000L * a.value(), (short) 1));
  }

  static Velocity pull(Position p, Position q) {
    float dx = q.x() - p.x();
    float dy = q.y() - p.y();
    float cube = (float) Math.pow(dx * dx + dy * dy, 1.5);
    return new Velocity(dx / cube, dy / cube);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 5, 17, 255, 256, 257, 600, 1_100})
  void eachPairMeetsOnceWithTheEarlierFirst(int size) {
    try (World world = Parts.world(3)) {
      Entities all = world.spawn(size, Rank::new);
      world.query().set(new Score(0, (short) 0));
      world.run(pairs(PairsTest::meet).requireVector());
      for (int i = 0; i < size; i++) {
        long before = (long) i * (i - 1) / 2;
        long after = (long) size * (size - 1) / 2 - before - i;
        assertThat(world.get(all.get(i), Score.class))
            .isEqualTo(new Score(after + 1_000_000 * before, (short) (size - 1)));
      }
    }
  }

  @Test
  void forcesAreOppositeAndHaveTheSameBitsOnAnyThreadsAndLoops() {
    Set<Long> checksums = new HashSet<>();
    for (int threads : new int[] {1, 2, 8}) {
      try (World world = World.builder().threads(threads).simd(threads != 2).build()) {
        Entities all =
            world.spawn(700, i -> new Position(i % 26, Math.floorDiv(i, 26) + i % 3 * 0.25f));
        world.query().set(new Velocity(0, 0));
        world.disable(all.get(3));
        world.set(all.get(9), new Frozen());
        world.schedule(
            threads == 8
                ? pairs((Position p, Position q) -> String.valueOf(0).isEmpty() ? null : pull(p, q))
                : pairs(PairsTest::pull));
        world.tick();
        double expected = 0;
        for (Entity other : all) {
          boolean counts = !other.equals(all.get(300)) && world.isEnabled(other);
          expected +=
              counts
                  ? pull(world.get(all.get(300), Position.class), world.get(other, Position.class))
                      .x()
                  : 0;
        }
        assertThat(world.get(all.get(300), Velocity.class).x())
            .isCloseTo((float) expected, within(1e-4f));
        assertThat(world.get(all.get(3), Velocity.class)).isEqualTo(new Velocity(0, 0));
        world.tick();
        world.tick();
        checksums.add(world.checksum());
      }
    }
    assertThat(checksums).hasSize(1);
  }

  @Test
  void pairsMayTakeEntitiesAndReferencesAndSendEvents() {
    try (World world = Parts.world(2)) {
      Entities all = world.spawn(300, i -> new Name("n" + i % 299));
      world.query().set(new Rank(0));
      List<Touch> touches = new ArrayList<>();
      world.schedule(
          pairs(
                  (Entity a, Name m, Entity b, Name n, EventWriter<Touch> out) -> {
                    if (m.text().equals(n.text())) {
                      out.send(new Touch(a, b));
                    }
                    return new Rank(0);
                  })
              .requireParallel());
      world.schedule(once((EventReader<Touch> in) -> in.forEach(touches::add)).typed(Touch.class));
      world.tick();
      assertThat(touches).containsExactly(new Touch(all.get(0), all.get(299)));
    }
  }

  @Test
  void failureNamesTheFirstOfThePairAndNothingLands() {
    try (World world = World.create()) {
      Entities all = world.spawn(400, Rank::new);
      long before = world.checksum();
      assertThatThrownBy(() ->
              world.run(
                  pairs(
                      (Rank a, Rank b) -> new Rank(1 / (a.value() * 1_000 + b.value() - 30_390)))))
          .hasMessageContaining("on entity " + all.get(30))
          .hasCauseInstanceOf(ArithmeticException.class);
      assertThat(world.checksum()).isEqualTo(before);
    }
  }

  @Test
  void signatureThatIsNotOfAPairIsRefused() {
    try (World world = World.create()) {
      assertThatThrownBy(() -> world.run(pairs((Rank a, Position b) -> a)))
          .hasMessageContaining("must take Rank twice");
      assertThatThrownBy(
              () -> world.run(pairs((Rank a, Rank b) -> new Touch(Entity.NONE, Entity.NONE))))
          .hasMessageContaining("does not say what to add");
      assertThatThrownBy(() -> world.run(pairs((Name a, Name b) -> a)))
          .hasMessageContaining("cannot be added up");
    }
  }
}
