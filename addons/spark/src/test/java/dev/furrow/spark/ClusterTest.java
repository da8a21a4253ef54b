package dev.furrow.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterTest {
  @TempDir Path folder;

  @Test
  void sameProgramGivesTheSameBytesOnAClusterThatLosesAnExecutor() throws Exception {
    Path here = Files.createDirectory(folder.resolve("here"));
    Path there = Files.createDirectory(folder.resolve("there"));
    Study.main(argumentsFor(here));
    Files.createFile(there.resolve("hang"));

    try (Cluster cluster = new Cluster(folder.resolve("spark"))) {
      cluster.start();
      Process driver = cluster.submit(Study.class, argumentsFor(there));
      cluster.await("a run that hangs", () -> !signals(there, "hung").isEmpty());
      assertThat(signals(there, "ran")).isNotEmpty().hasSizeLessThan(Study.RUNS);
      cluster
          .executor(Long.parseLong(signals(there, "hung").getFirst().getFirst()))
          .destroyForcibly();

      assertThat(driver.waitFor(3, TimeUnit.MINUTES)).as(cluster.log("driver")).isTrue();
      assertThat(driver.exitValue()).as(cluster.log("driver")).isZero();
      assertThat(cluster.log("driver")).contains("Lost executor");
      assertThat(signals(there, "ran"))
          .hasSizeBetween(Study.RUNS, Study.RUNS + 1)
          .allMatch(run ->
              Long.parseLong(run.getFirst()) != driver.pid() && run.getLast().equals("true"));
    }
    assertThat(Files.readAllLines(there.resolve("t.csv")))
        .hasSize(1 + Study.RUNS)
        .anyMatch(row -> row.contains("Exception"));
    assertThat(there.resolve("t.csv")).hasSameBinaryContentAs(here.resolve("t.csv"));
    assertThat(there.resolve("t.arrow")).hasSameBinaryContentAs(here.resolve("t.arrow"));
  }

  private static String[] argumentsFor(Path folder) {
    return Stream.of("", "t.csv", "t.arrow")
        .map(name -> folder.resolve(name).toString())
        .toArray(String[]::new);
  }

  /** Returns the words after the first in the name of each such file. */
  private static List<List<String>> signals(Path folder, String kind) {
    return Stream.of(folder.toFile().list())
        .filter(name -> name.startsWith(kind + "-"))
        .map(name -> Stream.of(name.split("-", -1)).skip(1).toList())
        .toList();
  }
}
