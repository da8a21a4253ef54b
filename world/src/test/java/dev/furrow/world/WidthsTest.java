package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.World;
import dev.furrow.world.Parts.Rank;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** Components of few, many and very many fields each have their own code. */
class WidthsTest {
  private static final int COUNT = 5_000;

  record Eight(byte b, double d, boolean z, long l, char c, int i, short s, float f)
      implements Component {
    static Eight of(int n) {
      return new Eight(
          (byte) (n * 37),
          n / 3.0,
          n % 3 == 0,
          (long) ~n << 31,
          (char) -n,
          ~n,
          (short) (n * 41),
          -n);
    }
  }

  record Seventeen(Eight a, String text, Eight b) implements Component {}

  record Forty(Eight a, Eight b, Eight c, Eight d, Eight e) implements Component {}

  @Test
  void eightFieldsSurviveEveryMove() {
    moveAbout(Eight::of);
  }

  @Test
  void seventeenWithAReferenceDo() {
    moveAbout(n -> new Seventeen(Eight.of(n), "n" + n, Eight.of(-n)));
  }

  @Test
  void fortyDo() {
    moveAbout(
        n -> new Forty(Eight.of(n), Eight.of(n + 1), Eight.of(-n), Eight.of(2 * n), Eight.of(7)));
  }

  @Test
  void narrowFieldsBesideDoublesAreVectorised() {
    try (World world = Parts.world(1)) {
      List<Entity> all = world.spawn(COUNT, Eight::of).stream().toList();
      world.run(each(WidthsTest::stir).requireVector());
      for (int n = 0; n < COUNT; n++) {
        assertThat(world.get(all.get(n), Eight.class)).isEqualTo(stir(Eight.of(n)));
      }
    }
  }

  private static Eight stir(Eight e) {
    return new Eight(
        (byte) (e.b() / 2 + e.s()),
        e.d() + e.b() + e.c(),
        e.b() < 0 != e.z(),
        e.l() + e.s(),
        (char) (e.c() >> 1),
        e.z() ? e.b() : e.c(),
        (short) (e.s() >> 1),
        e.f());
  }

  /** Half go in order and half at random, so that runs both stay in a chunk and leave it. */
  private static void moveAbout(IntFunction<Component> value) {
    try (World world = Parts.world(1)) {
      List<Entity> all = world.spawn(COUNT, value).stream().toList();
      List<Entity> order = new ArrayList<>(all);
      Collections.shuffle(order.subList(COUNT / 2, COUNT), new Random(1));
      List<Entity> dying = order.stream().filter(e -> e.bits() % 5 == 0).toList();

      world.run(once((Commands later) -> order.forEach(e -> later.set(e, new Rank(1)))));
      order.subList(0, 100).forEach(e -> world.remove(e, Rank.class));
      dying.forEach(world::destroy);
      world.run(once((Commands later) -> order.forEach(e -> later.remove(e, Rank.class))));

      Parts.checkInvariants(world);
      assertThat(world.count()).isEqualTo(COUNT - dying.size());
      for (int n = 0; n < COUNT; n++) {
        Component expected = value.apply(n);
        if (all.get(n).bits() % 5 != 0) {
          assertThat(world.get(all.get(n), expected.getClass())).isEqualTo(expected);
        }
      }
    }
  }
}
