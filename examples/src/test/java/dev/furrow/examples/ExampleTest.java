package dev.furrow.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.examples.Poses.Sighting;
import dev.furrow.examples.Poses.Vector;
import dev.furrow.lab.Progress;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExampleTest {
  /** Enough to be split between threads, and no multiple of a chunk or a vector. */
  private static final int ENTITIES = 70_001;

  /** The excluded ones would take seconds or hours, or choose a size, so each has its own test. */
  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"ARENA", "BOIDS", "COLONY", "FLOCKING", "NBODY", "SCHELLING", "WOLF_SHEEP"})
  void resultsDoNotDependOnThreadsOrSimd(Example example) {
    Report serial = example.run(new Settings(ENTITIES, 40, 1, 7, false, false), Progress.NONE);

    for (int threads : new int[] {1, 2, 8}) {
      for (boolean simd : new boolean[] {false, true}) {
        var settings = new Settings(ENTITIES, 40, threads, 7, simd, false);
        Report report = example.run(settings, Progress.NONE);
        assertThat(report.checksum()).as("%s", settings).isEqualTo(serial.checksum());
        assertThat(report.results()).as("%s", settings).isEqualTo(serial.results());
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"PARTICLES", "COLONY"})
  void progressHearsOfEveryTickOnce(Example example) {
    List<String> heard = new ArrayList<>();

    Report report =
        example.run(
            new Settings(10, 3, 1, 0, true, false), (done, total) -> heard.add(done + "/" + total));

    assertThat(heard).containsExactly("1/3", "2/3", "3/3");
    assertThat(report.ticks()).isEqualTo(3);
  }

  @Test
  void posesFindsTheTwoOfThreeEntitiesThatHaveOne() {
    Report report = Example.POSES.run(new Settings(null, null, 1, 0, true, false), Progress.NONE);

    assertThat(report.entities()).isEqualTo(3);
    assertThat(report.results().get("poses"))
        .asInstanceOf(InstanceOfAssertFactories.list(Sighting.class))
        .extracting(Sighting::position)
        .containsExactly(new Vector(1, 2, 3), new Vector(4, 5, 6));
  }
}
