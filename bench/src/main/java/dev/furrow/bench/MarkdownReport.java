package dev.furrow.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lays rows out as a Markdown table, padded so that it also reads well in a terminal. */
final class MarkdownReport {
  private static final MathContext THREE_DIGITS = new MathContext(3);

  private MarkdownReport() {}

  static String table(List<Row> rows) {
    Set<String> others = new LinkedHashSet<>();
    rows.forEach(row -> others.addAll(row.peers().keySet()));
    rows.forEach(row -> others.addAll(row.baselines().keySet()));

    List<String> header = new ArrayList<>(List.of("workload", "size", "unit", "furrow"));
    header.addAll(others);
    header.addAll(List.of("ratio", "must", "met", "allocated B"));
    List<List<String>> lines = new ArrayList<>(List.of(header));
    rows.forEach(row -> lines.add(cells(row, others)));
    return pad(lines)
        + "\nThe ratio is the best peer's figure over Furrow's, so above 1 is ahead."
        + " The last column is Furrow's heap allocation for each entity, pair, tick or run.\n";
  }

  private static List<String> cells(Row row, Set<String> others) {
    List<String> cells = new ArrayList<>();
    cells.add(row.workload());
    cells.add(String.format(Locale.ROOT, "%,d", row.size()));
    cells.add(row.unit());
    cells.add(figure(row.furrow()));
    for (String other : others) {
      cells.add(
          figure((row.peers().containsKey(other) ? row.peers() : row.baselines()).get(other)));
    }
    cells.addAll(outcome(row));
    return cells;
  }

  /** Returns the ratio, the target, whether that is met, and the allocation. */
  static List<String> outcome(Row row) {
    List<String> cells = new ArrayList<>();
    Double ratio = row.ratio();
    cells.add(ratio == null ? "" : figure(ratio) + "x");
    cells.addAll(verdict(row));
    Double bytes = row.bytesPerOp();
    cells.add(bytes == null ? "" : String.format(Locale.ROOT, "%.2f", bytes));
    return cells;
  }

  private static List<String> verdict(Row row) {
    Double ratio = row.ratio();
    return switch (row.must()) {
      case Target.Lead(double least) ->
          List.of(figure(least) + "x", met(ratio != null && ratio >= least));
      case Target.Under(double limit) ->
          List.of("under " + figure(limit) + " " + row.unit(), met(row.furrow() < limit));
      case Target.Growth(double from, double factor) -> {
        double growth = row.furrow() / from;
        yield List.of(
            "grow at most " + figure(factor) + "x",
            met(growth <= factor) + " (" + figure(growth) + "x)");
      }
      case Target.None() -> List.of("", "");
    };
  }

  private static String met(boolean met) {
    return met ? "yes" : "NO";
  }

  static String figure(@Nullable Double value) {
    return value == null
        ? ""
        : BigDecimal.valueOf(value).round(THREE_DIGITS).stripTrailingZeros().toPlainString();
  }

  /** Aligns the first column to the left and the others to the right. */
  private static String pad(List<List<String>> lines) {
    int[] widths = new int[lines.getFirst().size()];
    for (List<String> line : lines) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], line.get(i).length());
      }
    }
    List<String> rule = new ArrayList<>();
    for (int i = 0; i < widths.length; i++) {
      rule.add("-".repeat(widths[i] - 1) + (i == 0 ? "-" : ":"));
    }
    List<List<String>> ruled = new ArrayList<>(lines);
    ruled.add(1, rule);
    StringBuilder text = new StringBuilder();
    for (List<String> line : ruled) {
      for (int i = 0; i < widths.length; i++) {
        String gap = " ".repeat(widths[i] - line.get(i).length());
        text.append("| ").append(i == 0 ? line.get(i) + gap : gap + line.get(i)).append(' ');
      }
      text.append("|\n");
    }
    return text.toString();
  }
}
