package dev.furrow.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageTest {
  @TempDir Path folder;

  @Test
  void runReplacesItsOwnRowsAndLeavesTheRestOfThePage() throws IOException {
    Path file = Files.copy(Path.of("../docs/performance.md"), folder.resolve("performance.md"));
    List<String> before = Files.readAllLines(file);
    Map<String, Double> peers = Map.of("artemis", 3.0);

    new Page(file)
        .publish(
            List.of(
                new Row(
                    "iterate", 10_000, "ns/entity", 12, peers, Map.of(), 0.0, new Target.Lead(8)),
                new Row("novel", 5, "ms", 1, peers, Map.of(), null, new Target.None())),
            "Abacus");

    List<String> after = new ArrayList<>(Files.readAllLines(file));
    assertThat(after)
        .hasSize(before.size() + 1)
        .containsSequence(
            "| `iterate` | 10,000 | ns/entity | 12 | artemis 3 | 0.25× | 8× | **no** | 0.00 | Abacus |",
            "| `novel` | 5 | ms | 1 | artemis 3 | 3× |  |  |  | Abacus |");
    after.removeIf(line -> line.endsWith("Abacus |"));
    assertThat(after)
        .isEqualTo(
            before.stream().filter(line -> !line.startsWith("| `iterate` | 10,000 |")).toList());
    assertThat(folder.resolve("performance.svg"))
        .content()
        .contains(">novel<", ">0.25×<", ">frame<");
  }

  @Test
  void chartInTheManualIsThatOfItsTable() throws IOException {
    new Page(Files.copy(Path.of("../docs/performance.md"), folder.resolve("performance.md")))
        .publish(List.of(), "");

    assertThat(folder.resolve("performance.svg"))
        .hasSameTextualContentAs(Path.of("../docs/performance.svg"));
  }

  @Test
  void pageWithNoTableIsRefused() throws IOException {
    Path file = Files.writeString(folder.resolve("notes.md"), "# Notes");

    assertThatThrownBy(() -> new Page(file)).hasMessageContaining("no table of figures");
  }
}
