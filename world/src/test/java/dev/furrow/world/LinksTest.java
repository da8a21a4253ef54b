package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static dev.furrow.world.Parts.checkInvariants;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.ChildOf;
import dev.furrow.Commands;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.LimitException;
import dev.furrow.Link;
import dev.furrow.Links;
import dev.furrow.World;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinksTest {
  record Likes(float weight) implements Link {}

  @Link.Rules(shape = Link.Shape.ONE_TO_ONE)
  record Rides() implements Link {}

  @Link.Rules(onTargetDeath = Link.OnTargetDeath.REFUSE)
  record Owes() implements Link {}

  private final World world = Parts.world(2);
  private final Entities all = world.spawn(4, Rank::new);
  private final Entity a = all.get(0);
  private final Entity b = all.get(1);
  private final Entity c = all.get(2);
  private final Entity d = all.get(3);

  @AfterEach
  void close() {
    checkInvariants(world);
    world.close();
  }

  @Test
  void deadTargetLeavesNoLinkToTheEntityThatTakesItsSlot() {
    world.link(a, new Likes(1), c);
    world.link(b, new Likes(2), c);
    world.link(b, new Likes(3), d);
    Links<Likes> likes = world.links(Likes.class);
    assertThat(likes.sources(c)).containsExactly(a, b);
    world.destroy(c);
    assertThat(likes.sources(world.spawn())).isEmpty();
    assertThat(world.query(Likes.class)).containsExactly(b);
    assertThat(likes.get(b, d)).isEqualTo(new Likes(3));
  }

  @Test
  void oneToOneLinkReplacesBothOldOnes() {
    world.link(a, new Rides(), b);
    world.link(c, new Rides(), d);
    world.link(a, new Rides(), d);
    Links<Rides> rides = world.links(Rides.class);
    assertThat(List.of(rides.source(b), rides.source(d), rides.target(c)))
        .containsExactly(Entity.NONE, a, Entity.NONE);
  }

  @Test
  void refusalAnywhereInACascadeChangesNothing() {
    world.setParent(b, a);
    world.link(c, new Owes(), b);
    long before = world.checksum();
    assertThatThrownBy(() -> world.destroy(a))
        .hasMessageContaining("entity 1v1: the Owes link from 2v1 refuses");
    assertThat(world.checksum()).isEqualTo(before);
    world.setParent(c, a);
    world.destroy(a);
    assertThat(world.query()).containsExactly(d);
  }

  @Test
  void cycleOrDeadEndIsRefusedAndTheTreeIsUnchanged() {
    world.setParent(b, a);
    world.setParent(c, b);
    world.destroy(d);
    long before = world.checksum();
    assertThatThrownBy(() -> world.setParent(a, c))
        .hasMessageContaining("0v1 a child of 2v1: it would be its own ancestor");
    assertThatThrownBy(() -> world.setParent(a, a)).hasMessageContaining("its own ancestor");
    assertThatThrownBy(() -> world.link(a, new Likes(1), d))
        .hasMessageContaining("Cannot link to entity 3v1");
    assertThatThrownBy(() -> world.setParent(c, a, 2)).hasMessageContaining("from 0 to 1");
    assertThatThrownBy(() -> world.set(a, new ChildOf())).hasMessageContaining("Use link()");
    assertThatThrownBy(
            () -> world.run(once((Commands commands) -> commands.setParent(a, c)).named("loop")))
        .hasMessageContaining("System loop")
        .hasMessageContaining("its own ancestor");
    assertThat(world.checksum()).isEqualTo(before);
  }

  @Test
  void targetDiesWholeAtTheMemoryLimit() {
    try (World full = World.builder().memoryLimit(1 << 20).build()) {
      Entity target = full.spawn();
      full.spawn(20_000, Parts::mover).forEach(source -> full.link(source, new Likes(1), target));
      assertThatThrownBy(() -> IntStream.range(0, 1 << 20).forEach(i -> full.spawn(new Rank(i))))
          .isInstanceOf(LimitException.class);
      assertThat(full.destroy(target)).isTrue();
      assertThat(full.query(Likes.class).count()).isZero();
      checkInvariants(full);
    }
  }

  @Test
  void childrenKeepTheOrderGiven() {
    world.setParent(b, a);
    world.setParent(c, a);
    world.setParent(d, a, 0);
    world.setParent(b, a, 2);
    assertThat(world.children(a)).containsExactly(d, c, b);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void chainAMillionDeepIsVisitedInOrderAndDiesWithItsRoot(boolean rootFirst) {
    Entities chain = world.spawn(1_000_000, _ -> new Rank(0));
    int last = chain.size() - 1;
    for (int i = 0; i < last; i++) {
      world.setParent(chain.get(rootFirst ? i + 1 : i), chain.get(rootFirst ? i : i + 1));
    }
    world.run(each((Rank parent) -> new Rank(parent.value() + 1)).fromParent(Rank.class));
    assertThat(world.get(chain.get(rootFirst ? last : 0), Rank.class)).isEqualTo(new Rank(last));
    world.destroy(chain.get(rootFirst ? 0 : last));
    assertThat(world.count()).isEqualTo(4);
  }

  @Test
  void wideForestGivesTheSameValuesAndCommandsAtAnyThreadCount() {
    List<Long> checksums = new ArrayList<>();
    for (int threads : new int[] {1, 4}) {
      try (World forest = Parts.world(threads)) {
        Entities nodes = forest.spawn(150_000, _ -> new Rank(0));
        int[] depths = new int[nodes.size()];
        Random random = new Random(1);
        for (int i = 10; i < depths.length; i++) {
          int parent = Math.max(0, i - 1 - random.nextInt(i % 3 == 0 ? i : 3_000));
          depths[i] = depths[parent] + 1;
          forest.setParent(nodes.get(i), nodes.get(parent));
        }
        forest.schedule(each(LinksTest::deepen).fromParent(Rank.class).requireParallel());
        for (int tick = 0; tick < 5; tick++) {
          forest.query(Rank.class).set(new Rank(0));
          forest.tick();
          assertThat(nodes.stream().mapToInt(e -> forest.get(e, Rank.class).value()).toArray())
              .isEqualTo(depths);
        }
        checksums.add(forest.checksum());
      }
    }
    assertThat(checksums.getFirst()).isEqualTo(checksums.getLast());
  }

  @Test
  void parentsComeFirstAfterRowsMoveAndLinksChange() {
    world.query().set(new Position(1, 0));
    world.setParent(a, b);
    world.setParent(b, c);
    world.schedule(
        each((Position own, Position parent) ->
                new Position(own.x(), own.x() + (parent == null ? 0 : parent.y())))
            .fromParent(Position.class)
            .optional(Position.class)
            .requireParallel());
    world.tick();
    assertThat(world.get(a, Position.class).y()).isEqualTo(3);
    world.set(c, new Frozen(), new Position(10, 0));
    world.tick();
    assertThat(world.get(a, Position.class).y()).isEqualTo(12);
    world.setParent(c, d);
    world.tick();
    assertThat(world.get(a, Position.class).y()).isEqualTo(13);
  }

  @Test
  void systemReadsLinksInParallelAndTargetsMakeNoArchetypes() {
    Entities many = world.spawn(5_000, Rank::new);
    for (int i = 1; i < many.size(); i++) {
      world.link(many.get(i), new Likes(i), many.get(i - 1));
    }
    world.run(each(LinksTest::popularity).requireParallel());
    assertThat(world.get(many.get(77), Rank.class)).isEqualTo(new Rank(77_078));
    List<Entity> seen = new ArrayList<>();
    world.schedule(
        visit((Entity e, Links<Likes> l) -> l.forEachSource(e, (s, _) -> seen.add(s)))
            .typed(Likes.class));
    assertThat(world.explain()).contains("is serial");
    assertThat(((ArchetypeWorld) world).storage.tables().size()).isEqualTo(2);
  }

  private static Rank deepen(Entity entity, Rank parent, Commands commands) {
    if (entity.bits() % 1_000 == 0) {
      commands.spawn(new Target(entity, 0, (byte) 0));
    }
    return new Rank(parent.value() + 1);
  }

  private static Rank popularity(Entity entity, Links<Likes> likes) {
    float sum = 0;
    for (Entity fan : likes.sources(entity)) {
      sum += likes.get(fan, entity).weight();
    }
    float[] given = {0};
    likes.forEachTarget(entity, (_, like) -> given[0] += like.weight());
    return new Rank((int) (sum + 1_000 * given[0]));
  }
}
