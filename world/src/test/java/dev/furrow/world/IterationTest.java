package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Commands;
import dev.furrow.Components;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.SystemException;
import dev.furrow.SystemSpec;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Velocity;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class IterationTest {
  private final World world = Parts.world(2);

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void withWithoutAndTheResultAllNarrowTheQuery() {
    Entity plain = world.spawn(new Rank(0));
    Entity placed = world.spawn(new Rank(0), new Position(0, 0));
    Entity frozen = world.spawn(new Rank(0), new Position(0, 0), new Frozen());
    world.run(each((Rank id) -> new Rank(id.value() + 1)).with(Frozen.class));
    world.run(each((Rank id) -> new Rank(id.value() + 10)).without(Frozen.class));
    world.run(each((Rank id) -> new Position(id.value(), 0)));

    assertThat(world.get(plain, Rank.class)).isEqualTo(new Rank(10));
    assertThat(world.has(plain, Position.class)).isFalse();
    assertThat(world.get(placed, Position.class)).isEqualTo(new Position(10, 0));
    assertThat(world.get(frozen, Position.class)).isEqualTo(new Position(1, 0));
  }

  @Test
  void directStructuralChangeInsideASystemIsRefusedBeforeAnythingChanges() {
    Entity entity = world.spawn(new Rank(1));
    Components<Velocity> velocities = world.components(Velocity.class);
    long before = world.checksum();
    for (Runnable change :
        List.<Runnable>of(
            () -> world.spawn(new Rank(2)),
            () -> world.spawn(2, Rank::new),
            () -> world.destroy(entity),
            () -> world.set(entity, new Rank(3), new Frozen()),
            () -> velocities.set(entity, new Velocity(0, 0)),
            () -> world.remove(entity, Rank.class))) {
      for (SystemSpec system :
          List.of(
              visit((Rank _) -> change.run()), once(change::run), once(change::run).parallel())) {
        assertThatThrownBy(() -> world.run(system))
            .cause()
            .isInstanceOf(IllegalStateException.class)
            .hasMessageContaining("Commands");
      }
    }
    assertThat(world.checksum()).isEqualTo(before);
  }

  @Test
  void tickScheduleAndCloseAreRefusedInsideASystem() {
    assertThatThrownBy(() -> world.run(once(() -> world.tick())))
        .hasMessageContaining("cannot call tick()");
    assertThatThrownBy(() -> world.run(once(() -> world.schedule(once(() -> {})))))
        .hasMessageContaining("cannot call schedule()");
    assertThatThrownBy(() -> world.run(once(world::close)))
        .hasMessageContaining("cannot call close()");
    assertThat(world.count()).isZero();
  }

  @Test
  void serialSystemSeesTheValuesThatItReplacedInEarlierRows() {
    Entities all = world.spawn(2_000, _ -> new Rank(1));
    Components<Rank> ids = world.components(Rank.class);
    world.run(
        visit((Entity e, Rank id) -> {
          int next = (int) e.bits() + 1;
          if (next < all.size()) {
            ids.set(all.get(next), new Rank(id.value() + ids.get(all.get(next)).value()));
          }
        }));
    assertThat(ids.get(all.get(1_999))).isEqualTo(new Rank(2_000));
  }

  @Test
  void queryInsideAnotherSeesEveryEntityOnceAndSoDoesTheOuter() {
    world.spawn(3, Rank::new);
    List<String> pairs = new ArrayList<>();
    world.run(
        visit((Rank a) -> world.run(visit((Rank b) -> pairs.add(a.value() + "" + b.value())))));
    assertThat(pairs).containsExactly("00", "01", "02", "10", "11", "12", "20", "21", "22");
  }

  @Test
  void commandsOfANestedRunTakeTheirPlaceAmongTheOuterOnesUnlessItFails() {
    world.spawn(new Frozen());
    world.run(
        once((Commands outer) -> {
          outer.spawn(new Rank(0));
          world.run(
              visit((Frozen _, Commands inner) -> inner.spawn(new Rank(1))).requireParallel());
          outer.spawn(new Rank(2));
          assertThatThrownBy(() ->
                  world.run(
                      once((Commands inner) -> {
                        inner.spawn(new Rank(-1));
                        world.tick();
                      })))
              .isInstanceOf(SystemException.class);
          outer.spawn(new Rank(3));
          assertThat(world.count()).isEqualTo(1);
        }));
    List<Integer> ids = new ArrayList<>();
    world.run(visit((Rank id) -> ids.add(id.value())));
    assertThat(ids).containsExactly(0, 1, 2, 3);
  }

  @Test
  void capturedValueIsThatOfEachLambda() {
    Entity entity = world.spawn(new Rank(1));
    for (int factor : new int[] {2, 3, 5}) {
      world.run(each((Rank id) -> new Rank(id.value() * factor)).requireVector());
    }
    assertThat(world.get(entity, Rank.class)).isEqualTo(new Rank(30));
  }

  @Test
  void vectorLoopSeesWhatAnEarlierSystemOfTheTickWroteOutsideTheWorld() {
    Entities all = world.spawn(3_000, _ -> new Rank(1));
    int[] total = {0};
    world.schedule(visit((Rank id) -> total[0] += id.value()));
    world.schedule(each((Rank id) -> new Rank(total[0])).requireVector());
    world.tick();
    assertThat(world.get(all.get(0), Rank.class)).isEqualTo(new Rank(3_000));
  }

  @Test
  void tickGivesItsStepAndNumber() {
    List<String> ticks = new ArrayList<>();
    SystemSpec note = once((Tick t) -> ticks.add(t.number() + ":" + t.seconds() + ":" + t.dt()));
    world.run(note);
    world.schedule(note);
    world.tick(1.0 / 3);
    world.tick();
    world.run(note);
    assertThat(ticks)
        .containsExactly("0:0.0:0.0", "0:0.3333333333333333:0.33333334", "1:1.0:1.0", "2:1.0:1.0");
  }
}
