package dev.furrow.world;

import static dev.furrow.Systems.chunks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Chunk;
import dev.furrow.Column;
import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Fn;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Velocity;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ChunksTest {
  record Inner(float f, double d) {}

  record All(boolean z, byte b, short s, char c, int i, long l, Inner inner) implements Component {}

  private final World world = Parts.world(2);

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void columnsOfEveryPrimitiveReadAndWriteTheirOwnField() {
    Entities all =
        world.spawn(1_030, n -> new All(false, (byte) 1, (short) 2, 'a', n, 5, new Inner(6, 7)));
    world.run(chunks(ChunksTest::incrementAll).writes(All.class).requireParallel());
    for (int n = 0; n < all.size(); n++) {
      assertThat(world.get(all.get(n), All.class))
          .isEqualTo(new All(true, (byte) 2, (short) 3, 'b', n + 1, 6, new Inner(7, 8)));
    }
  }

  private static void incrementAll(Chunk chunk) {
    var z = chunk.booleans(All.class, "z");
    var b = chunk.bytes(All.class, "b");
    var s = chunk.shorts(All.class, "s");
    var c = chunk.chars(All.class, "c");
    var i = chunk.ints(All.class, "i");
    var l = chunk.longs(All.class, "l");
    var f = chunk.floats(All.class, "inner.f");
    var d = chunk.doubles(All.class, "inner.d");
    for (int row = 0; row < chunk.size(); row++) {
      z.set(row, !z.get(row));
      b.set(row, (byte) (b.get(row) + 1));
      s.set(row, (short) (s.get(row) + 1));
      c.set(row, (char) (c.get(row) + 1));
      i.set(row, i.get(row) + 1);
      l.set(row, l.get(row) + 1);
      f.set(row, f.get(row) + 1);
      d.set(row, d.get(row) + 1);
    }
  }

  @Test
  void chunksComeInStorageOrderWithTheirEntitiesTheTickAndCommands() {
    Entities all = world.spawn(2_100, Parts::mover);
    List<Integer> sizes = new ArrayList<>();
    world.schedule(
        chunks(
                (Chunk chunk, Commands commands, Tick tick) -> {
                  sizes.add(chunk.size());
                  commands.destroy(chunk.entity(0));
                  chunk.set(1, new Position(chunk.get(1, Rank.class).value(), tick.dt()));
                })
            .reads(Rank.class)
            .writes(Position.class));
    world.tick(0.5);

    assertThat(sizes).containsExactly(1024, 1024, 52);
    assertThat(all)
        .filteredOn(e -> !world.isAlive(e))
        .containsExactly(all.get(0), all.get(1024), all.get(2048));
    assertThat(world.get(all.get(1025), Position.class)).isEqualTo(new Position(1025, 0.5f));
  }

  @Test
  void misuseIsRefusedWithTheRemedy() {
    world.spawn(3, Parts::mover);
    long before = world.checksum();
    assertRefused(c -> c.floats(Position.class, "x").get(3), "Index 3 out of bounds for length 3");
    assertRefused(c -> c.floats(Position.class, "x").set(-1, 0), "Index -1 out of bounds");
    assertRefused(c -> c.entity(3), "out of bounds");
    assertRefused(c -> c.set(3, new Position(0, 0)), "out of bounds");
    assertRefused(c -> c.ints(Rank.class, "value").set(0, 9), "Add writes(Rank.class)");
    assertRefused(c -> c.set(0, new Rank(9)), "Add writes(Rank.class)");
    assertRefused(c -> c.get(0, Velocity.class), "Add reads(Velocity.class)");
    assertRefused(c -> c.floats(Position.class, "z"), "Its columns are: float x, float y");
    assertRefused(c -> c.doubles(Position.class, "x"), "Position has no double field x");
    assertRefused(
        c -> CompletableFuture.supplyAsync(c::size, r -> new Thread(r).start()).join(),
        "belongs to another thread");
    assertThat(world.checksum()).isEqualTo(before);
  }

  @Test
  void viewKeptTooLongDoesNotReachTheRowsThatFollowedIt() {
    Entity first = world.spawn(new Rank(1));
    List<Chunk> chunks = new ArrayList<>();
    List<Column.OfInt> columns = new ArrayList<>();
    world.run(
        chunks(
                chunk -> {
                  chunks.add(chunk);
                  columns.add(chunk.ints(Rank.class, "value"));
                })
            .writes(Rank.class));
    world.destroy(first);
    Entity second = world.spawn(new Rank(2));

    assertThatIllegalStateException()
        .isThrownBy(() -> columns.getFirst().set(0, 9))
        .withMessageContaining("keep no chunk or column");
    assertThatIllegalStateException().isThrownBy(() -> columns.getFirst().get(0));
    assertThatIllegalStateException().isThrownBy(() -> chunks.getFirst().get(0, Rank.class));
    assertThat(world.get(second, Rank.class)).isEqualTo(new Rank(2));
  }

  private void assertRefused(Fn.Visit1<Chunk> function, String message) {
    assertThatThrownBy(() -> world.run(chunks(function).reads(Rank.class).writes(Position.class)))
        .hasMessageContaining(message);
  }
}
