package dev.furrow.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class ReportTest {
  private static final Row ITERATE =
      Row.of(
          "iterate",
          10_000,
          "ns/entity",
          Workload.ALL_SIDES,
          List.of(2.0, 12.0, 10.0, 30.0, 1.0),
          0.0,
          new Target.Lead(8));
  private static final Row STARTUP =
      new Row("startup", 1_000, "s", 0.75, Map.of(), Map.of(), null, new Target.Under(1.5));

  @Test
  void ratioIsToTheBestPeerAndIgnoresBaselines() {
    assertThat(ITERATE.ratio()).isEqualTo(5.0);
  }

  @Test
  void medianIgnoresADisturbedIteration() {
    assertThat(Timing.median(List.of(3.0, 900.0, 1.0))).isEqualTo(3.0);
    assertThat(Timing.median(List.of(4.0, 900.0, 1.0, 2.0))).isEqualTo(3.0);
  }

  @Test
  void tableSaysWhetherEachTargetIsMet() {
    Target growth = new Target.Growth(2, 1.3);
    Row scaling = new Row("scaling", 10, "ns/entity", 3, Map.of(), Map.of(), 0.0, growth);
    String table = MarkdownReport.table(List.of(ITERATE, STARTUP, scaling)).replaceAll(" +", " ");
    assertThat(table)
        .contains(
            "| furrow | artemis | dominion | ashley | arrays | ratio | must | met |",
            "| iterate | 10,000 | ns/entity | 2 | 12 | 10 | 30 | 1 | 5x | 8x | NO | 0.00 |",
            "| startup | 1,000 | s | 0.75 | | | | | | under 1.5 s | yes | |",
            "| grow at most 1.3x | NO (1.5x) |");
  }

  @Test
  void jsonHasEveryKeyInEveryRow(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("out.json");
    JsonReport.write(List.of(ITERATE, STARTUP), file);
    String expected =
        """
        [{"workload": "iterate", "size": 10000, "unit": "ns/entity", "furrow": 2.0,
          "peers": {"artemis": 12.0, "dominion": 10.0, "ashley": 30.0},
          "baselines": {"arrays": 1.0}, "ratio": 5.0, "bytesPerOp": 0.0},
         {"workload": "startup", "size": 1000, "unit": "s", "furrow": 0.75,
          "peers": {}, "baselines": {}, "ratio": null, "bytesPerOp": null}]
        """;
    JsonMapper mapper = JsonMapper.shared();
    assertThat(mapper.readTree(Files.readString(file))).isEqualTo(mapper.readTree(expected));
  }
}
