package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.sync;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Components;
import dev.furrow.Entity;
import dev.furrow.GraphFormat;
import dev.furrow.Group;
import dev.furrow.Lookup;
import dev.furrow.Query;
import dev.furrow.World;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Target;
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
  void namesTheComponentThatKeepsTwoSystemsApart() {
    try (World world = World.create()) {
      world.schedule(each(ExplainTest::move).in(Group.FIXED_UPDATE));
      world.schedule(
          each((Rank r, Lookup<Position> all) -> r)
              .typed(Position.class)
              .named("peek")
              .in(Group.FIXED_UPDATE)
              .every(2));
      world.schedule(each((Target t) -> t).named("aside").in(Group.FIXED_UPDATE)).disable();
      world.schedule(sync());

      assertThat(world.explain())
          .isEqualTo(
              """
              FixedUpdate, in steps of 0.016666668 s:
                Stage 1, in parallel:
                  ExplainTest::move is vector. Reads Position, Velocity. Writes Position.
                  aside is vector. It is disabled. Reads Target. Writes Target.
                Stage 2, in parallel, after 1:
                  peek is vector. It runs every 2 ticks. Reads Rank. Writes Rank. Looks up Position. Waits for all of ExplainTest::move (Position).
              Update:
                Stage 3, alone on the calling thread:
                  sync is a sync point.
              """);
    }
  }

  @Test
  void namesStayTextInGraphs() {
    try (World world = World.create()) {
      String awkward = "a\"]; <b>%s\\N\n#1;";
      world.schedule(each(ExplainTest::move).named(awkward));
      world.schedule(each(ExplainTest::wobble).named("end"));
      world.schedule(sync().in(Group.named(awkward)));

      assertThat(world.explain(GraphFormat.MERMAID))
          .contains(
              "s1[\"a#34;#93;#59; #60;b#62;#37;s#92;N #35;1#59;<br>vector\"]",
              "s1 -->|\"Velocity\"| s2",
              "s2 -.-> s3");
      assertThat(world.explain(GraphFormat.DOT))
          .contains(
              "s1 [label=\"a&#34;&#93;&#59; &#60;b&#62;&#37;s\\\\N &#35;1&#59;\\nvector\"];",
              "s1 -> s2 [label=\"Velocity\"];")
          .startsWith("digraph")
          .endsWith("}\n");
    }
  }

  @Test
  void saysWhenTheWorldTurnedSimdOff() {
    try (World world = World.builder().simd(false).build()) {
      world.schedule(each(ExplainTest::move).requireVector());
      assertThat(world.explain()).contains("move is scalar: the world was built with simd(false)");
    }
  }

  @Test
  void callIntoTheEngineIsReportedAtTheUsersLine() {
    try (World world = World.create()) {
      Components<Rank> ranks = world.components(Rank.class);
      Query ranked = world.query(Rank.class);
      world.schedule(visit((Entity e) -> world.get(e, Rank.class)).named("a"));
      world.schedule(visit((Entity e) -> ranks.get(e)).named("b"));
      world.schedule(visit((Entity _) -> ranked.count()).named("c"));

      assertThat(world.explain().replaceAll(":\\d+", ":N"))
          .contains(
              "a is serial: it calls World.get (ExplainTest.java:N)",
              "b is serial: it calls Components.get (ExplainTest.java:N)",
              "c is serial: it calls Query.count (ExplainTest.java:N)");
    }
  }
}
