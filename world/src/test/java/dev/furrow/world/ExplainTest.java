package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.World;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Velocity;
import org.junit.jupiter.api.Test;

class ExplainTest {
  static Position move(Position p, Velocity v) {
    return new Position(p.x() + v.x(), p.y() + v.y());
  }

  static Velocity wobble(Velocity v) {
    return new Velocity((float) Math.sin(v.x()), v.y());
  }

  @Test
  void saysHowEachSystemRunsAndWhy() {
    try (World world = World.create()) {
      world.schedule(each(ExplainTest::move));
      world.schedule(each(ExplainTest::wobble));
      world.schedule(visit((Rank id) -> IO.println(id)));
      world.schedule(visit((Rank id) -> IO.println(id)).named("log").parallel());

      assertThat(world.explain().replaceAll(":\\d+", ":N"))
          .isEqualTo(
              """
              Update:
                Stage 1, in parallel:
                  ExplainTest::move is vector. Reads Position, Velocity. Writes Position.
                  ExplainTest::wobble is vector, with Math.sin lane by lane. Reads Velocity. Writes Velocity. Follows ExplainTest::move (Velocity).
                Stage 2, alone on the calling thread, after 1:
                  lambda at ExplainTest.java:N is serial: it calls IO.println (ExplainTest.java:N). Reads Rank.
                Stage 3, in parallel, after 2:
                  log is scalar: it calls IO.println (ExplainTest.java:N); it is marked parallel(). Reads Rank.
              """);
    }
  }

  @Test
  void saysWhenTheWorldTurnedSimdOff() {
    try (World world = World.builder().simd(false).build()) {
      world.schedule(each(ExplainTest::move).requireVector());
      assertThat(world.explain()).contains("move is scalar: the world was built with simd(false)");
    }
  }
}
