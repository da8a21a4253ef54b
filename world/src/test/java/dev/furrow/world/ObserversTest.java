package dev.furrow.world;

import static dev.furrow.Systems.visit;
import static dev.furrow.world.Parts.checkInvariants;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Observer;
import dev.furrow.Subscription;
import dev.furrow.SystemException;
import dev.furrow.World;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Rank;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ObserversTest {
  private final World world = World.create();
  private final List<String> log = new ArrayList<>();

  @AfterEach
  void close() {
    checkInvariants(world);
    world.close();
  }

  @Test
  void observersComeByTypeNameThenMomentThenAsRegistered() {
    world.onSet(Rank.class, note("set"));
    world.onAdd(Rank.class, note("add"));
    world.onAdd(Rank.class, note("add again"));
    world.onReplace(Rank.class, note("replace"));
    world.onAdd(Frozen.class, note("add"));
    Entity entity = world.spawn(new Rank(1), new Frozen());
    world.components(Rank.class).set(entity, new Rank(2));
    assertThat(log)
        .containsExactly(
            "add Frozen[]",
            "add Rank[value=1]",
            "add again Rank[value=1]",
            "set Rank[value=1]",
            "replace Rank[value=1]",
            "set Rank[value=2]");
  }

  @Test
  void everyWayOfAddingAndRemovingCallsOnceForEachEntity() {
    world.onAdd(Frozen.class, note("add"));
    world.onRemove(Frozen.class, note("remove"));
    world.spawn(1_500, _ -> new Frozen());
    world.query().remove(Frozen.class);
    world.run(visit((Entity e, Commands commands) -> commands.set(e, new Frozen())));
    world.run(visit((Entity e, Commands commands) -> commands.remove(e, Frozen.class)));
    world.query().set(new Frozen());
    world.clear();
    assertThat(Collections.frequency(log, "add Frozen[]")).isEqualTo(4_500);
    assertThat(Collections.frequency(log, "remove Frozen[]")).isEqualTo(4_500);
  }

  @Test
  void removeObserversReadAWholeFamilyThatIsBeingDestroyed() {
    Entity parent = world.spawn(new Rank(1));
    world.setParent(world.spawn(new Rank(2), new Frozen()), parent);
    world.onRemove(
        Frozen.class, (e, _, _) -> log.add("under " + world.get(world.parent(e), Rank.class)));
    world.onDestroy((e, _) -> log.add("destroy " + world.get(e, Rank.class)));
    world.destroy(parent);
    assertThat(log)
        .containsExactly("destroy Rank[value=1]", "destroy Rank[value=2]", "under Rank[value=1]");
  }

  @Test
  void observersCommandsApplyBeforeTheCallReturnsAndDirectChangesAreRefused() {
    world.onAdd(Rank.class, (e, _, commands) -> commands.set(e, new Frozen()));
    world.onAdd(Frozen.class, (e, _, commands) -> commands.remove(e, Rank.class));
    Entity entity = world.spawn(new Rank(1));
    assertThat(world.query(Frozen.class).without(Rank.class)).containsExactly(entity);
    world.onDestroy((_, _) -> world.spawn());
    assertThatThrownBy(() -> world.destroy(entity)).hasMessageContaining("Commands");
    assertThat(world.count()).isZero();
  }

  @Test
  void observerThatAnotherAddsOrCancelsTakesEffectFromThere() {
    List<Subscription> later = new ArrayList<>();
    world.onAdd(
        Rank.class,
        (_, _, _) -> {
          later.forEach(Subscription::cancel);
          world.onAdd(Rank.class, note("new"));
        });
    later.add(world.onAdd(Rank.class, note("cancelled")));
    world.spawn(new Rank(1));
    world.spawn(new Rank(2));
    assertThat(log).containsExactly("new Rank[value=2]");
  }

  @Test
  void failureIsNamedAfterTheChangeAndTheOtherObservers() {
    world.onAdd(
        Rank.class,
        (e, rank, commands) -> {
          commands.destroy(e);
          throw new IOException("rank " + rank.value());
        });
    world.onAdd(Rank.class, note("add"));
    assertThatThrownBy(() -> world.spawn(2, Rank::new))
        .isInstanceOf(SystemException.class)
        .hasMessageContaining("onAdd(Rank) failed on entity 0v1")
        .hasRootCauseMessage("rank 0");
    assertThat(log).hasSize(2);
    world.tick();
    assertThat(world.count()).isEqualTo(2);
  }

  @Test
  void endlessChainsAreStoppedByName() {
    world.onAdd(Frozen.class, (e, _, commands) -> commands.remove(e, Frozen.class));
    world.onRemove(Frozen.class, (e, _, commands) -> commands.set(e, new Frozen()));
    assertThatThrownBy(() -> world.spawn(new Frozen()))
        .hasMessageContaining("(Frozen)")
        .hasMessageContaining("setting each other off");
    world.onSet(Rank.class, (e, rank, _) -> world.set(e, new Rank(rank.value() + 1)));
    assertThatThrownBy(() -> world.spawn(new Rank(0)))
        .hasMessageContaining("onSet(Rank)")
        .hasMessageContaining("setting each other off");
  }

  @Test
  void longChainThatEndsIsNotStopped() {
    Entities fuse = world.spawn(50_000, Rank::new);
    world.onRemove(
        Rank.class,
        (_, rank, commands) -> commands.destroy(fuse.get(Math.max(0, rank.value() - 1))));
    world.destroy(fuse.get(49_999));
    assertThat(world.count()).isZero();
  }

  private Observer<Component> note(String moment) {
    return (_, value, _) -> log.add(moment + " " + value);
  }
}
