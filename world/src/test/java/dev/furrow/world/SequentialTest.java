package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Commands;
import dev.furrow.Edit;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SequentialTest {
  private final World world = World.create();
  private final List<Integer> turns = new ArrayList<>();

  @AfterEach
  void close() {
    Parts.checkInvariants(world);
    world.close();
  }

  @Test
  void agentKilledBeforeItsTurnDoesNotActAndANewbornWaits() {
    Entities all = world.spawn(6, Rank::new);
    world.schedule(
        visit((Rank rank, Edit edit) -> {
          turns.add(rank.value());
          if (rank.value() == 0 && edit.destroy(all.get(2))) {
            edit.spawn(new Rank(10));
            edit.remove(all.get(3), Rank.class);
            edit.disable(all.get(4));
            edit.set(all.get(5), new Rank(50), new Frozen());
          }
        }));
    world.tick();
    assertThat(turns).containsExactly(0, 1, 50);
    world.tick();
    assertThat(turns.subList(3, turns.size())).containsExactlyInAnyOrder(0, 1, 10, 50);
  }

  @Test
  void pendingCommandsApplyFirstAndLaterSystemsSeeTheEdits() {
    world.schedule(once((Commands commands) -> commands.spawn(new Rank(1))));
    world.schedule(visit((Rank rank, Edit edit) -> edit.spawn(new Position(rank.value(), 0))));
    world.schedule(visit((Position p) -> turns.add((int) p.x())));
    world.tick();
    assertThat(turns).containsExactly(1);
  }

  @Test
  void shuffledOrderIsFreshFairAndTheSameForOneSeed() {
    Map<List<Integer>, Integer> seen = new HashMap<>();
    SystemSpec system =
        visit((Rank rank, Edit edit) -> turns.add(rank.value())).shuffled().named("agents");
    world.spawn(3, Rank::new);
    world.schedule(system);
    List<Integer> all = new ArrayList<>();
    for (int tick = 0; tick < 6_000; tick++) {
      world.tick();
      seen.merge(List.copyOf(turns), 1, Integer::sum);
      all.addAll(turns);
      turns.clear();
    }
    assertThat(seen.values()).hasSize(6).allMatch(count -> Math.abs(count - 1_000) < 120);
    try (World again = Parts.world(1)) {
      again.spawn(3, Rank::new);
      IntStream.range(0, 20).forEach(_ -> again.run(system));
    }
    assertThat(turns).isEqualTo(all.subList(0, 60));
  }

  @Test
  void observersAndNestedRunsTakeEffectAtOnce() {
    world.onAdd(Rank.class, (entity, _, commands) -> commands.set(entity, new Frozen()));
    world.run(
        once((Edit edit) -> {
          Entity made = edit.spawn(new Rank(1));
          assertThat(edit.has(made, Frozen.class)).isTrue();
          world.run(visit((Entity e, Rank r, Commands commands) -> commands.destroy(e)));
          assertThat(edit.isAlive(made)).isFalse();
          edit.spawn(2_000, Rank::new);
        }));
    assertThat(world.query(Frozen.class).count()).isEqualTo(2_000);
  }

  @Test
  void failureNamesTheAgentEvenIfItIsGoneAndKeepsTheNewsOfTheRest() {
    Entities all = world.spawn(3, Rank::new);
    world.schedule(
        visit(
                (Entity e, Rank rank, Edit edit) -> {
                  turns.add(rank.value());
                  if (rank.value() == 1 && edit.destroy(e)) {
                    throw new IllegalStateException("Oops");
                  }
                })
            .added(Rank.class));
    assertThatThrownBy(world::tick).hasMessageContaining("on entity " + all.get(1));
    world.tick();
    assertThat(turns).containsExactly(0, 1, 2);
  }

  @Test
  void onlyTheEditMayChangeTheWorldAndOnlyOnItsThreadDuringItsCall() {
    Edit[] kept = new Edit[1];
    world.run(
        once((Edit edit) -> {
          kept[0] = edit;
          assertThatThrownBy(() -> world.spawn(new Rank(0))).hasMessageContaining("Edit parameter");
          assertThatThrownBy(world::tick).hasMessageContaining("cannot call tick()");
          assertThatThrownBy(world::close).hasMessageContaining("cannot call close()");
          assertThatThrownBy(() ->
                  java.util.concurrent.CompletableFuture.runAsync(
                          edit::spawn, task -> new Thread(task).start())
                      .join())
              .hasMessageContaining("one thread at a time");
        }));
    assertThatThrownBy(kept[0]::spawn).hasMessageContaining("kept after");
    assertThat(world.count()).isZero();
  }

  @Test
  void whatCannotBeSequentialIsRefused() {
    assertThatThrownBy(() -> world.schedule(each((Rank r, Edit edit) -> r)))
        .hasMessageContaining("can return nothing");
    assertThatThrownBy(() -> world.schedule(once((Edit edit, Commands c) -> {})))
        .hasMessageContaining("both Edit and Commands");
    assertThatThrownBy(() -> world.schedule(visit((Rank r) -> {}).shuffled()))
        .hasMessageContaining("Give it an Edit");
    assertThatThrownBy(() -> world.schedule(visit((Rank r, Edit edit) -> {}).shuffled()))
        .hasMessageContaining("Add named()");
    assertThatThrownBy(() -> world.run(once(() -> world.run(once((Edit edit) -> {})))))
        .hasMessageContaining("has no Edit");
  }
}
