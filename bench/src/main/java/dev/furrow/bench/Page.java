package dev.furrow.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.furrow.spi.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The manual's page of figures. A run replaces its own rows of the table, and draws the chart. */
final class Page {
  private static final String HEADER =
      "| Workload | Size | Unit | Furrow | Others | Ratio | Target | Met | Allocated | CPU |";
  private static final int RATIO = 5;

  private final Path file;

  /** Refuses a page that has no such table, before any time is spent. */
  Page(Path file) throws IOException {
    this.file = file;
    if (!Files.isRegularFile(file) || !Files.readAllLines(file).contains(HEADER)) {
      throw new IllegalArgumentException(
          file + " has no table of figures. Name docs/performance.md.");
    }
  }

  void publish(List<Row> rows, String cpu) throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(file));
    int first = lines.indexOf(HEADER) + 2;
    int count = (int) lines.stream().skip(first).takeWhile(line -> line.startsWith("|")).count();
    List<String> table = lines.subList(first, first + count);
    int last = count - 1;
    for (Row row : rows) {
      String key = String.format(Locale.ROOT, "| `%s` | %,d | ", row.workload(), row.size());
      String line = key + String.join(" | ", cells(row, cpu)) + " |";
      int known =
          IntStream.range(0, table.size())
              .filter(i -> table.get(i).startsWith(key))
              .findFirst()
              .orElse(-1);
      if (known >= 0) {
        table.set(known, line);
        last = known;
      } else {
        table.add(++last, line);
      }
    }
    String chart = RatioChart.svg(barsOf(table));
    write(file.resolveSibling("performance.svg"), chart);
    write(file, String.join("\n", lines) + "\n");
  }

  private static List<String> cells(Row row, String cpu) {
    String others =
        Stream.concat(row.peers().entrySet().stream(), row.baselines().entrySet().stream())
            .map(other -> other.getKey() + " " + MarkdownReport.figure(other.getValue()))
            .collect(joining(", "));
    List<String> cells =
        new ArrayList<>(List.of(row.unit(), MarkdownReport.figure(row.furrow()), others));
    MarkdownReport.outcome(row)
        .forEach(cell -> cells.add(cell.replaceAll("(?<=\\d)x", "×").replace("NO", "**no**")));
    cells.add(cpu);
    return cells;
  }

  /** The rows of single systems are too many to draw. */
  private static List<RatioChart.Bar> barsOf(List<String> table) {
    return table.stream()
        .map(line -> Stream.of(line.substring(1).split("\\|", -1)).map(String::strip).toList())
        .filter(cells -> !cells.get(RATIO).isEmpty() && !cells.getFirst().contains("/"))
        .map(cells ->
            new RatioChart.Bar(
                cells.getFirst().replace("`", ""),
                cells.get(1),
                Double.parseDouble(cells.get(RATIO).replace("×", ""))))
        .toList();
  }

  private static void write(Path file, String text) throws IOException {
    AtomicFile.write(file, out -> out.write(text.getBytes(UTF_8)));
  }
}
