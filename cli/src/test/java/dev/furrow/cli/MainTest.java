package dev.furrow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
  @Test
  void helpListsCommandsAndExamples() {
    assertThat(Outcome.of().success()).contains("run", "bench", "classpath");
    assertThat(Outcome.of("bench", "--help").success()).contains("iterate", "frame", "--quick");
    assertThat(Outcome.of("run", "--help").success()).contains("particles", "poses", "--no-simd");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          walk                                 | See 'furrow --help'
          run                                  | EXAMPLE
          run sparks                           | no example 'sparks'. Choose from: arena, boids, colony, flocking
          run particles --fast                 | Unknown option: '--fast'
          run particles --entities -1          | --entities cannot be -1
          run particles --entities many        | 'many' is not an int
          run particles --ticks -1             | --ticks cannot be -1
          run particles --threads 0            | --threads cannot be 0
          run particles --threads 5000 --json  | from 1 to 1024
          run nbody --entities 1000000         | would take too long. Ask for at most 100,000
          run poses --entities 5               | takes no --entities
          run poses --png poses.png            | takes no --png
          run boids --size large               | takes no --size
          run flocking --entities 5            | takes no --entities
          run schelling --size huge            | Pass small or large.
          bench sprint                         | sprint
          soak --minutes 0                     | --minutes cannot be 0
          bench iterate --json no/such.json    | no/such.json
          classpath                            | Run './furrow classpath'
          """)
  void mistakeGetsOneLine(String command, String expected) {
    assertThat(Outcome.of(command.split(" ")).refusal()).contains(expected);
  }

  @Test
  void populationBeyondMemoryIsRefusedWithTheLimit() {
    var machine = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    assumeTrue(machine.getTotalMemorySize() < 128L << 30, "On this machine they might fit.");

    assertThat(Outcome.of("run", "particles", "--entities", "2147483647").refusal())
        .contains("2,147,483,647 entities do not fit in memory. Ask for at most ");
  }

  @Test
  @Timeout(value = 30, threadMode = ThreadMode.SEPARATE_THREAD)
  void unwritablePictureIsFoundBeforeTheSimulationRuns(@TempDir Path folder) {
    for (Path bad : new Path[] {folder, folder.resolve("missing/frame.png")}) {
      assertThat(Outcome.of("run", "particles", "--ticks=2000000000", "--png=" + bad).refusal())
          .contains("Cannot write " + bad);
    }
  }

  @Test
  void checkingAnOutputPathLeavesItAsItWas(@TempDir Path folder) throws IOException {
    Path old = Files.writeString(folder.resolve("old.png"), "kept");

    OutputFiles.requireWritable(old);
    OutputFiles.requireWritable(folder.resolve("new.png"));

    assertThat(old).hasContent("kept");
    assertThat(folder.resolve("new.png")).doesNotExist();
  }

  @Test
  void classpathPrintsWhatTheScriptPassedAndNothingElse() {
    System.setProperty(ClasspathCommand.PROPERTY, "/a b/classes:/c.jar");
    try {
      assertThat(Outcome.of("classpath").success().lines()).containsExactly("/a b/classes:/c.jar");
    } finally {
      System.clearProperty(ClasspathCommand.PROPERTY);
    }
  }
}
