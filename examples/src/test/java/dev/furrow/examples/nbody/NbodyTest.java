package dev.furrow.examples.nbody;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.furrow.examples.Example;
import dev.furrow.examples.Report;
import dev.furrow.examples.Settings;
import dev.furrow.examples.TooLargeException;
import dev.furrow.lab.Progress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class NbodyTest {
  @Test
  void gasGiantsHaveThePublishedEnergies() {
    Report report = run(null, null);

    assertThat(report.entities()).isEqualTo(5);
    assertThat(report.ticks()).isEqualTo(1_000);
    assertThat(result(report, "energyBefore")).isCloseTo(-0.169075164, within(0.5e-9));
    assertThat(result(report, "energyAfter")).isCloseTo(-0.169087605, within(0.5e-9));
  }

  @Test
  void clusterIsBoundAndNearlyKeepsItsEnergy() {
    Report report = run(300, 500);

    double before = result(report, "energyBefore");
    assertThat(before).isBetween(-0.2, -0.1);
    assertThat(result(report, "energyAfter"))
        .isNotEqualTo(before)
        .isCloseTo(before, withinPercentage(0.2));
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(ints = 1_201)
  void checksumDoesNotDependOnThreadsOrSimd(@Nullable Integer bodies) {
    Report serial = run(new Settings(bodies, 5, 1, 7, false, false));

    for (int threads : new int[] {1, 2, 3, 8}) {
      for (boolean simd : new boolean[] {false, true}) {
        var settings = new Settings(bodies, 5, threads, 7, simd, false);
        Report report = run(settings);
        assertThat(report.checksum()).as("%s", settings).isEqualTo(serial.checksum());
        assertThat(report.results()).as("%s", settings).isEqualTo(serial.results());
      }
    }
  }

  @Test
  void seedChangesTheCluster() {
    assertThat(run(new Settings(20, 0, 1, 1, true, false)).results())
        .isNotEqualTo(run(new Settings(20, 0, 1, 2, true, false)).results());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 17})
  void smallestClustersRunAndCanBeDrawn(int bodies) {
    Report report = run(new Settings(bodies, null, 2, 0, true, true));

    assertThat(report.entities()).isEqualTo(bodies);
    assertThat(report.picture()).isNotNull();
    assertThat(result(report, "energyAfter"))
        .isCloseTo(result(report, "energyBefore"), within(0.01));
  }

  @Test
  void largerClustersGetFewerTicksButNeverNone() {
    assertThat(Nbody.defaultTicks(0)).isEqualTo(1_000);
    assertThat(Nbody.defaultTicks(4_096)).isBetween(100, 300);
    assertThat(Nbody.defaultTicks(100_000)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {100_001, Integer.MAX_VALUE})
  void tooManyPairsAreRefused(int bodies) {
    assertThatExceptionOfType(TooLargeException.class)
        .isThrownBy(() -> run(bodies, null))
        .withMessageContainingAll("pairs", "at most 100,000");
  }

  private static Report run(@Nullable Integer bodies, @Nullable Integer ticks) {
    return run(new Settings(bodies, ticks, 2, 0, true, false));
  }

  private static Report run(Settings settings) {
    return Example.NBODY.run(settings, Progress.NONE);
  }

  private static double result(Report report, String name) {
    return (Double) Objects.requireNonNull(report.results().get(name));
  }
}
