package dev.furrow.cli;

import dev.furrow.examples.Example;
import dev.furrow.examples.Report;
import dev.furrow.examples.Settings;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** A report for people: a heading, and then a line for each figure. */
final class TextReport {
  private TextReport() {}

  static String of(Example example, Settings settings, Report report) {
    var lines = new StringJoiner(System.lineSeparator());
    lines.add(
        String.format(
            "%s: %s, %s, %s, SIMD %s",
            example,
            counted(report.entities(), "entity", "entities"),
            counted(report.ticks(), "tick", "ticks")
                + (report.firstTick() == 0
                    ? ""
                    : String.format(Locale.ROOT, " after %,d loaded", report.firstTick())),
            counted(settings.threads(), "thread", "threads"),
            settings.simd() ? "on" : "off"));
    report
        .results()
        .forEach((name, result) -> {
          for (Object value : result instanceof List<?> list ? list : List.of(result)) {
            lines.add(row(name, value instanceof Double ? "%.9g" : "%s", value));
          }
        });
    if (report.ticks() > 0 && report.seconds() > 0) {
      double tick = report.seconds() / report.ticks();
      lines.add(row("time", "%.2f s, %.3f ms a tick", report.seconds(), tick * 1e3));
      double rate = report.entities() / tick;
      lines.add(
          rate < 1e6
              ? row("throughput", "%,.0f entities a second", rate)
              : row("throughput", "%,.1f million entities a second", rate / 1e6));
    }
    lines.add(row("checksum", "%s", HexFormat.of().toHexDigits(report.checksum())));
    return lines.toString();
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would need a dependency.
  private static String row(String name, String format, Object... values) {
    return String.format("  %-12s %s", name, String.format(Locale.ROOT, format, values));
  }

  private static String counted(long count, String one, String many) {
    return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? one : many);
  }
}
