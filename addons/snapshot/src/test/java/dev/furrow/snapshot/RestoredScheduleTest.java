package dev.furrow.snapshot;

import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Group;
import dev.furrow.Scheduled;
import dev.furrow.Tick;
import dev.furrow.World;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Systems go on from a restore as they went on from the capture. */
class RestoredScheduleTest {
  record Count(int value) implements Component {}

  private final World world = Saves.world(Count.class);

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void eachIsEnabledAndHasRunAsThen() {
    Scheduled gone = world.schedule(once(() -> {}).named("gone"));
    Snapshot.of(world).close();
    gone.remove();
    Scheduled on = world.schedule(once(() -> {}).named("on"));
    Scheduled off = world.schedule(once(() -> {}).named("off"));
    world.tick();
    off.disable();
    world.tick();
    try (Snapshot then = Snapshot.of(world)) {
      on.disable();
      off.enable();
      world.tick();

      then.restore(world);
      world.tick();

      assertThat(List.of(on.isEnabled(), off.isEnabled())).containsExactly(true, false);
      assertThat(List.of(on.runs(), off.runs())).containsExactly(3L, 1L);
    }
  }

  @Test
  void aRunSeesTheTickThatWasLastThen() {
    world.tick(0.5);
    world.tick(0.25);
    try (Snapshot then = Snapshot.of(world)) {
      world.tick(4);
      then.restore(world);
    }
    List<Tick> seen = new ArrayList<>();

    world.run(once((Tick tick) -> seen.add(tick)));

    assertThat(seen.getFirst().number()).isEqualTo(2);
    assertThat(seen.getFirst().seconds()).isEqualTo(0.25);
  }

  @Test
  void aReaderThatCameAfterTheCaptureSeesEveryRow() {
    Entities all = world.spawn(3, Count::new);
    List<Entity> seen = new ArrayList<>();
    try (Snapshot then = Snapshot.of(world)) {
      world.schedule(visit((Entity entity) -> seen.add(entity)).changed(Count.class));
      world.tick();
      seen.clear();

      then.restore(world);
      world.tick();
    }

    assertThat(seen).containsExactlyElementsOf(all);
  }

  @Test
  void aFixedGroupOwesNoStepsForTheTimeThatItWasEmpty() {
    Group physics = Group.named("Physics").fixedStep(1);
    world.group(physics);
    world.tick(3);
    Saves.load(world, Saves.bytes(world));

    Scheduled first = world.schedule(once(() -> {}).in(physics));
    world.tick(1);

    assertThat(first.runs()).isEqualTo(1);
  }

  @Test
  void parentsComeFirstAsTheyWereThen() {
    Entities all = world.spawn(3, Count::new);
    world.setParent(all.get(0), all.get(1));
    world.setParent(all.get(1), all.get(2));
    List<Entity> seen = new ArrayList<>();
    world.schedule(visit((Entity entity, Count _) -> seen.add(entity)).parentsFirst());
    try (Snapshot then = Snapshot.of(world)) {
      world.destroy(all.get(0));
      world.tick();
      seen.clear();

      then.restore(world);
      world.tick();
    }

    assertThat(seen).containsExactly(all.get(2), all.get(1), all.get(0));
  }
}
