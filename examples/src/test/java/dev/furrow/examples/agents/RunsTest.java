package dev.furrow.examples.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.examples.Example;
import dev.furrow.examples.Picture;
import dev.furrow.examples.Report;
import dev.furrow.examples.Saves;
import dev.furrow.examples.Settings;
import dev.furrow.examples.Size;
import dev.furrow.examples.Tables;
import dev.furrow.lab.Progress;
import dev.furrow.snapshot.Diff;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RunsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"FLOCKING,", "SCHELLING,", "WOLF_SHEEP,", "BOIDS, 20001"})
  void resultsDoNotDependOnThreadsOrSimd(Example example, @Nullable Integer birds) {
    Report serial = run(example, new Settings(birds, 5, 1, 7, false, false));

    for (int threads : new int[] {1, 2}) {
      Report report = run(example, new Settings(birds, 5, threads, 7, true, false));
      assertThat(report.checksum()).isEqualTo(serial.checksum());
      assertThat(report.results()).isEqualTo(serial.results());
    }
  }

  /** The second half is told neither size nor population. The boids are sorted in each half. */
  @ParameterizedTest
  @CsvSource({
    "FLOCKING, , LARGE, 4",
    "SCHELLING, , LARGE, 2",
    "WOLF_SHEEP, , LARGE, 4",
    "BOIDS, 300, , 60"
  })
  void aRunInTwoHalvesIsTheWholeRun(
      Example example, @Nullable Integer birds, @Nullable Size size, int half) throws IOException {
    Path whole = folder.resolve("whole");
    Path halves = folder.resolve("halves");
    Report expected = run(example, saving(birds, size, 2 * half, new Saves(null, whole, 0)));
    run(example, saving(birds, size, half, new Saves(null, halves, 0)));

    Report report = run(example, saving(null, null, half, new Saves(halves, halves, 0)));

    assertThat(Diff.between(whole, halves)).isEmpty();
    assertThat(report.checksum()).isEqualTo(expected.checksum());
    assertThat(report.results()).isEqualTo(expected.results());
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"FLOCKING,", "BOIDS, 100"})
  void birdsComeToFlyTheSameWay(Example example, @Nullable Integer birds) {
    assertThat(meanAlignment(example, birds, 1)).isLessThan(0.2);
    assertThat(meanAlignment(example, birds, 600)).isBetween(0.4, 1.0);
  }

  @Test
  void nearlyEveryoneInTownEndsContent() {
    assertThat(figure(run(Example.SCHELLING, null, 1), "shareContent")).isBetween(0.3, 0.7);
    assertThat(figure(run(Example.SCHELLING, null, null), "shareContent")).isBetween(0.98, 1.0);
  }

  @Test
  void meadowStartsAsDeclaredAndAllThreeKindsLast() {
    Report start = run(Example.WOLF_SHEEP, null, 0);
    Report end = run(Example.WOLF_SHEEP, null, null);

    assertThat(start.results()).containsEntry("sheep", 60L).containsEntry("wolves", 40L);
    assertThat(figure(start, "grass")).isBetween(260.0, 365.0);
    assertThat(figure(end, "sheep")).isBetween(20.0, 160.0);
    assertThat(figure(end, "wolves")).isBetween(1.0, 80.0);
    assertThat(figure(end, "grass")).isBetween(80.0, 400.0);
  }

  @Test
  void noBirdsHaveNoAlignment() {
    assertThat(figure(run(Example.BOIDS, 0, 2), "alignment")).isZero();
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"BOIDS", "FLOCKING", "SCHELLING", "WOLF_SHEEP"})
  void pictureShowsAgentsAndLeavesTheWorldAlone(Example example) {
    Report drawn = run(example, new Settings(500, 3, 1, 0, true, true));

    Picture picture = Objects.requireNonNull(drawn.picture());
    assertThat(Arrays.stream(picture.pixels()).filter(rgb -> rgb >> 16 > 200).count())
        .isBetween(1_000L, picture.pixels().length / 2L);
    assertThat(drawn.checksum()).isEqualTo(run(example, 500, 3).checksum());
  }

  /** One seed's flocks may be flying apart. */
  private static double meanAlignment(Example example, @Nullable Integer birds, int ticks) {
    return LongStream.range(0, 8)
        .mapToObj(seed -> run(example, new Settings(birds, ticks, 1, seed, true, false)))
        .mapToDouble(report -> figure(report, "alignment"))
        .average()
        .orElseThrow();
  }

  private static Report run(Example example, @Nullable Integer birds, @Nullable Integer ticks) {
    return run(example, new Settings(birds, ticks, 1, 0, true, false));
  }

  private static Report run(Example example, Settings settings) {
    return example.run(settings, Progress.NONE);
  }

  private static Settings saving(
      @Nullable Integer birds, @Nullable Size size, int ticks, Saves saves) {
    return new Settings(birds, size, ticks, 1, 7L, false, false, null, saves, Tables.NONE);
  }

  private static double figure(Report report, String name) {
    return ((Number) Objects.requireNonNull(report.results().get(name))).doubleValue();
  }
}
