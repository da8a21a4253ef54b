package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.ChildOf;
import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Group;
import dev.furrow.Multi;
import dev.furrow.MultiComponent;
import dev.furrow.Prefab;
import dev.furrow.Scheduled;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A mistake is refused by the call that makes it, before anything is stored or run. */
class EarlyRefusalsTest {
  record Point(float x) {}

  record Marker(Point at) implements Component {}

  record Stop(Point at) implements MultiComponent {}

  record Moved(Point to) {}

  record Wind(float speed) {}

  private final World world = Parts.world(1);

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void aNullInsideAValueWhereverItComesFrom() {
    Entity entity = world.spawn(new Stop(new Point(1)));
    Multi<Stop> stops = world.multi(entity, Stop.class);
    Prefab broken = Prefab.of("broken").withNew(Marker.class, () -> new Marker(null));

    for (Runnable mistake :
        List.<Runnable>of(
            () -> stops.add(new Stop(null)),
            () -> stops.set(0, new Stop(null)),
            () -> world.spawn(broken),
            () -> world.query().set(new Marker(null)),
            () -> world.inbox().send(new Moved(null)))) {
      assertThatThrownBy(mistake::run).hasMessageContaining("is null");
    }

    world.tick();
    assertThat(stops).containsExactly(new Stop(new Point(1)));
    assertThat(world.query().entities()).containsExactly(entity);
    assertThat(world.has(entity, Marker.class)).isFalse();
  }

  @Test
  void commandsThatWereKeptPastTheirCall() {
    Entity entity = world.spawn(new Rank(1));
    List<Commands> kept = new ArrayList<>();
    world.inbox().submit(kept::add);
    world.run(visit((Rank _, Commands commands) -> kept.add(commands)).parallel());
    world.run(once((Commands commands) -> kept.add(commands)));

    assertThat(kept).hasSize(3);
    for (Commands commands : kept) {
      assertThatThrownBy(() -> commands.destroy(entity)).isInstanceOf(IllegalStateException.class);
      assertThatThrownBy(() -> commands.spawn(new Rank(2)))
          .isInstanceOf(IllegalStateException.class);
    }
  }

  @Test
  void aParentAmongTheChildsOwnDescendantsHoweverTheyBranch() {
    Entities all = world.spawn(15, Rank::new);
    for (int i = 1; i < all.size(); i++) {
      world.setParent(all.get(i), all.get((i - 1) / 2));
    }

    for (int i = 1; i < all.size(); i++) {
      Entity below = all.get(i);
      assertThatThrownBy(() -> world.link(all.get(0), new ChildOf(), below))
          .hasMessageContaining("cycle");
    }
    assertThat(world.parent(all.get(0))).isEqualTo(Entity.NONE);
  }

  @Test
  void anOrderThatTheGroupsForbidEvenAfterAGoodTick() {
    world.schedule(once(() -> {}).named("middle"));
    for (SystemSpec wrong :
        List.of(
            once(() -> {}).in(Group.LATE_UPDATE).before("middle"),
            once(() -> {}).in(Group.FIXED_UPDATE).after("middle"))) {
      world.tick();
      Scheduled scheduled = world.schedule(wrong);

      assertThatThrownBy(world::tick).hasMessageContaining("Put them in one group");
      scheduled.remove();
    }
  }

  @Test
  void anOrderByANameThatNoSystemHasEvenAfterAGoodTick() {
    world.tick();
    world.schedule(once(() -> {}).after("nobody"));

    assertThatThrownBy(world::tick).hasMessageContaining("no other system has that name");
  }

  @Test
  void aSystemThatIsEnabledWithoutItsResourceBeforeAnyOtherRuns() {
    Entity entity = world.spawn(new Rank(0));
    world.schedule(each((Rank rank) -> new Rank(rank.value() + 1)));
    Scheduled blown =
        world.schedule(each((Position p, Wind wind) -> new Position(wind.speed(), p.y())));
    blown.disable();
    world.tick();
    assertThat(blown.isEnabled()).isFalse();
    blown.enable();

    assertThat(blown.isEnabled()).isTrue();
    assertThatThrownBy(world::tick).hasMessageContaining("Wind");
    assertThat(world.get(entity, Rank.class)).isEqualTo(new Rank(1));
  }

  @Test
  void aGroupsConditionThatThrowsStopsTheTick() {
    List<String> ran = new ArrayList<>();
    world.schedule(
        once(() -> ran.add("first"))
            .in(Group.named("Odd").order(-1).runIf(() -> ran.get(5).isEmpty())));
    world.schedule(once(() -> ran.add("second")));

    assertThatThrownBy(world::tick).hasRootCauseInstanceOf(IndexOutOfBoundsException.class);
    assertThat(ran).isEmpty();
  }
}
