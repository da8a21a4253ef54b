package dev.furrow.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarksTest {
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final PrintStream stream = new PrintStream(printed);

  @TempDir Path folder;

  @Test
  void unknownWorkloadIsRefusedBeforeAnyOtherRuns() {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> Benchmarks.run(List.of("iterate", "itrate"), true, null, null, stream, stream))
        .withMessageContainingAll("'itrate'", "iterate, fragmented, frame, create, create-bulk")
        .withMessageNotContaining("\n");
    assertThat(printed.size()).isZero();
  }

  @Test
  void unwritableJsonPathIsRefusedBeforeAnyWork() {
    Path tooLong = folder.resolve("x".repeat(300));
    for (Path path : List.of(folder, folder.resolve("missing/out.json"), tooLong)) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Benchmarks.run(List.of(), true, path, null, stream, stream))
          .withMessageContaining(path.toString())
          .withMessageNotContaining("\n");
    }
    assertThat(printed.size()).isZero();
  }

  @Test
  void checkingTheJsonPathLeavesFilesAsTheyWere() throws IOException {
    Path old = Files.writeString(folder.resolve("old.json"), "[]");
    JsonReport.requireWritable(old);
    JsonReport.requireWritable(folder.resolve("new.json"));
    assertThat(old).hasContent("[]");
    assertThat(folder.resolve("new.json")).doesNotExist();
  }
}
