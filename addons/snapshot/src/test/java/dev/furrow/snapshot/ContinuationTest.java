package dev.furrow.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.World;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a world's state comes back, the run goes on as if never interrupted. */
class ContinuationTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 7, 30})
  void afterARestore(int ticks) {
    try (World world = Farm.stocked(World.builder(), 2_500)) {
      Farm.run(world, ticks);
      long before = world.checksum();
      try (Snapshot snapshot = Snapshot.of(world)) {
        List<Long> expected = Farm.run(world, 20);
        for (int again = 0; again < 2; again++) {
          snapshot.restore(world);

          assertThat(world.checksum()).isEqualTo(before);
          assertThat(Farm.run(world, 20)).isEqualTo(expected);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 7, 30})
  void afterALoadIntoAWorldOfOtherSettings(int ticks, @TempDir Path folder) throws IOException {
    try (World world = Farm.stocked(World.builder().seed(5).threads(2), 2_500);
        World other = Farm.empty(World.builder().seed(6).threads(1).simd(false))) {
      Farm.run(world, ticks);
      Snapshots.save(world, folder.resolve("farm"));

      Snapshots.load(other, folder.resolve("farm"));

      assertThat(other.checksum()).isEqualTo(world.checksum());
      assertThat(Arrays.mismatch(bytes(other), Files.readAllBytes(folder.resolve("farm"))))
          .isNegative();
      assertThat(Farm.run(other, 20)).isEqualTo(Farm.run(world, 20));
      assertThat(other.rng().nextLong()).isEqualTo(world.rng().nextLong());
      assertThat(Arrays.mismatch(bytes(other), bytes(world))).isNegative();
    }
  }

  @Property(tries = 8, seed = "3")
  void afterAnyRewindsOfARing(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    int count = List.of(0, 40, 1_030, 3_000).get(random.nextInt(4));
    try (World straight = Farm.stocked(World.builder().seed(seed), count);
        World world = Farm.stocked(World.builder().seed(seed), count);
        Rollback ring = Rollback.of(world, 6)) {
      List<Long> expected = Farm.run(straight, 40);
      for (long tick = ring.capture(); tick < 40; tick = ring.capture()) {
        for (int jumps = random.nextInt(6) - 3; jumps > 0; jumps--) {
          tick = ring.ticks().get(Math.max(0, ring.ticks().size() - 1 - random.nextInt(4)));
          ring.restore(tick);
        }
        assertThat(Farm.run(world, 1)).containsExactly(expected.get((int) tick));
      }
      assertThat(Arrays.mismatch(bytes(world), bytes(straight))).isNegative();
    }
  }

  static byte[] bytes(World world) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Snapshots.save(world, out);
    return out.toByteArray();
  }
}
