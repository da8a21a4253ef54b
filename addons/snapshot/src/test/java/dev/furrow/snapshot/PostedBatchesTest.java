package dev.furrow.snapshot;

import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.*;
import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Tick;
import dev.furrow.World;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class PostedBatchesTest {
  record Echo(long tick) implements Component {}

  record Stamped(Echo echo) implements Bundle {}

  static final class Tally implements Component {
    int count;
  }

  private static World echoing() {
    World world = World.create();
    world.register(Echo.class, Tally.class);
    world.schedule(visit((Tally tally) -> tally.count++));
    world.schedule(
        once((Tick tick) ->
                world
                    .inbox()
                    .submit(commands ->
                        commands.spawn(new Stamped(new Echo(tick.number())), new Tally())))
            .named("echo"));
    return world;
  }

  @Test
  void restoreBringsBackWhatSystemsPostedAndDropsWhatTheyPostedSince() {
    try (World world = echoing()) {
      world.tick();
      try (Snapshot snapshot = Snapshot.of(world)) {
        world.tick();
        world.tick();
        long expected = world.checksum();

        snapshot.restore(world);
        world.tick();
        world.tick();

        assertThat(world.count()).isEqualTo(2);
        assertThat(world.checksum()).isEqualTo(expected);
        assertThat(world.get(world.query(Echo.class).iterator().next(), Tally.class).count)
            .isEqualTo(2);
      }
    }
  }

  @Test
  void inputFromOutsideWaitsThroughARestore() {
    try (World world = World.create();
        Snapshot snapshot = Snapshot.of(world)) {
      world.inbox().submit(commands -> commands.spawn(new Echo(5)));

      snapshot.restore(world);
      world.tick();

      assertThat(world.count()).isEqualTo(1);
    }
  }

  @Test
  void restoreKeepsTheOrderOfBatchesFromSystemsAndFromOutside() {
    try (World world = World.create()) {
      Inbox inbox = world.inbox();
      inbox.submit(commands -> commands.spawn(new Echo(1)));
      world.run(once(() -> inbox.submit(commands -> commands.spawn(new Echo(2)))));
      try (Snapshot snapshot = Snapshot.of(world)) {
        inbox.submit(commands -> commands.spawn(new Echo(3)));
        snapshot.restore(world);
      }
      world.tick();

      assertThat(world.query(Echo.class).stream().map(e -> world.get(e, Echo.class).tick()))
          .containsExactly(1L, 2L, 3L);
    }
  }

  @Test
  void fileHasWhatSystemsPosted() throws IOException {
    try (World world = echoing();
        World other = echoing()) {
      world.tick();
      other.tick();
      other.tick();
      ByteArrayOutputStream file = new ByteArrayOutputStream();
      Snapshots.save(world, file);

      Snapshots.load(other, new ByteArrayInputStream(file.toByteArray()));
      world.tick();
      other.tick();

      assertThat(other.count()).isEqualTo(1);
      assertThat(Diff.between(world, other)).isEmpty();
    }
  }

  @Test
  void postedFunctionIsRewoundButRefusedByAFile() {
    try (World world = World.create()) {
      world.schedule(
          once(() ->
              world.inbox().submit(commands -> commands.edit(edit -> edit.spawn(new Echo(1))))));
      world.tick();
      try (Snapshot snapshot = Snapshot.of(world)) {
        world.tick();
        snapshot.restore(world);
        world.tick();
      }

      assertThat(world.count()).isEqualTo(1);
      assertThatThrownBy(() -> Snapshots.save(world, new ByteArrayOutputStream()))
          .isInstanceOf(SnapshotException.class)
          .hasMessageContaining("a system posted to the inbox");
    }
  }
}
