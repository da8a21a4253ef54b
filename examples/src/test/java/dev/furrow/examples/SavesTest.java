package dev.furrow.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.lab.Progress;
import dev.furrow.snapshot.Diff;
import dev.furrow.snapshot.SnapshotInfo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "PARTICLES, 1500",
    "NBODY, 20",
    "NBODY,",
    "SOLAR, 300",
    "ARENA, 150",
    "POSES,",
    "COLONY, 400"
  })
  void aRunInTwoHalvesIsTheWholeRun(Example example, @Nullable Integer entities)
      throws IOException {
    Path whole = folder.resolve("whole");
    Path halves = folder.resolve("halves");
    Report expected =
        example.run(settings(entities, 200, 7L, new Saves(null, whole, 0)), Progress.NONE);
    example.run(settings(entities, 100, 7L, new Saves(null, halves, 0)), Progress.NONE);

    Report report =
        example.run(settings(null, 100, null, new Saves(halves, halves, 0)), Progress.NONE);

    assertThat(Diff.between(whole, halves)).isEmpty();
    assertThat(report.checksum()).isEqualTo(expected.checksum());
    assertThat(report.results()).isEqualTo(expected.results());
    assertThat(report.firstTick()).isEqualTo(100);
  }

  @Test
  void savingLeavesTheChecksumAlone() {
    Saves saves = new Saves(null, folder.resolve("save"), 2);

    assertThat(Example.NBODY.run(settings(9, 5, 0L, saves), Progress.NONE).checksum())
        .isEqualTo(Example.NBODY.run(settings(9, 5, 0L, Saves.NONE), Progress.NONE).checksum());
  }

  @Test
  void checkpointsKeepTheirBeatAfterALoad() {
    Path file = folder.resolve("save");
    Example.POSES.run(settings(null, 2, 0L, new Saves(null, file, 0)), Progress.NONE);
    List<Long> saved = new ArrayList<>();

    Example.POSES.run(
        settings(null, 6, 0L, new Saves(file, file, 3)), (_, _) -> saved.add(tickOf(file)));

    assertThat(saved).containsExactly(2L, 3L, 3L, 3L, 6L, 6L);
    assertThat(tickOf(file)).isEqualTo(8);
  }

  private static long tickOf(Path file) {
    try {
      return SnapshotInfo.of(file).tick();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Settings settings(
      @Nullable Integer entities, int ticks, @Nullable Long seed, Saves saves) {
    return new Settings(entities, null, ticks, 1, seed, false, false, null, saves, Tables.NONE);
  }
}
