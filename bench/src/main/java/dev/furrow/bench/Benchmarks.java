package dev.furrow.bench;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the benchmarks. Furrow, its peers and JMH must all be on {@code java.class.path}. */
public final class Benchmarks {
  private Benchmarks() {}

  /** Returns the names of the workloads, in the order in which they run by default. */
  public static List<String> workloads() {
    return Arrays.stream(Workload.values()).map(Workload::label).toList();
  }

  /**
   * Measures workloads, and prints a Markdown table of the figures and ratios.
   *
   * @param workloads their names, or none for all
   * @param quick whether to trade precision for under a minute a workload
   * @param json a file for the same figures, rewritten as each workload ends, or null
   * @param page the page whose table and chart get them too, or null
   * @param out gets the table
   * @param progress gets a line for each step
   * @throws IllegalArgumentException before any work, for an unknown name or an unwritable file
   * @throws IOException if a fork fails, or if the sides do not compute the same result
   */
  public static void run(
      List<String> workloads,
      boolean quick,
      @Nullable Path json,
      @Nullable Path page,
      PrintStream out,
      PrintStream progress)
      throws IOException {
    List<String> names = workloads.isEmpty() ? workloads() : workloads;
    List<Workload> chosen = names.stream().distinct().map(Workload::named).toList();
    if (json != null) {
      JsonReport.requireWritable(json);
    }
    if (page != null && quick) {
      throw new IllegalArgumentException(
          "Quick figures are too rough to publish. Leave out --quick.");
    }
    Page manual = page == null ? null : new Page(page);
    Effort effort = quick ? Effort.QUICK : Effort.FULL;
    Trials trials = new Trials(effort, progress);
    List<Row> rows = new ArrayList<>();
    try {
      for (int i = 0; i < chosen.size(); i++) {
        progress.printf("[%d/%d] %s%n", i + 1, chosen.size(), chosen.get(i).label());
        rows.addAll(chosen.get(i).measure(trials));
        if (manual != null) {
          manual.publish(rows, Machine.cpu());
        }
        if (json != null) {
          JsonReport.write(rows, json);
        }
      }
    } finally {
      // A late failure should not cost the minutes of figures before it.
      if (!rows.isEmpty()) {
        out.println(Machine.describe() + " " + effort.describe());
        if (chosen.contains(Workload.SYSTEMS)) {
          out.println("The rows of `systems` differ. " + Effort.BRIEF.describe());
        }
        if (chosen.stream().anyMatch(Workload.WHOLE_RUNS::contains)) {
          out.println(AgentRows.describe(effort));
        }
        if (chosen.stream().anyMatch(Workload.IN_TURNS::contains)) {
          out.println(
              "The sides of `inspector`, `tables` and `sweep` instead take turns in one JVM.");
        }
        out.println();
        out.print(MarkdownReport.table(rows));
        out.flush();
      }
    }
  }
}
