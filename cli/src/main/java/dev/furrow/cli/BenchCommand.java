package dev.furrow.cli;

import dev.furrow.bench.Benchmarks;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Hands over to the benchmarks. */
@Command(
    name = "bench",
    description = "Measure Furrow beside its peers.",
    sortOptions = false,
    sortSynopsis = false)
final class BenchCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "WORKLOAD",
      completionCandidates = Workloads.class,
      description = "Default: all. Any of: ${COMPLETION-CANDIDATES}.")
  List<String> workloads = new ArrayList<>();

  @Option(names = "--quick", description = "Take shorter, rougher measurements.")
  boolean quick;

  @Option(names = "--json", paramLabel = "FILE", description = "Also write the figures as JSON.")
  @Nullable Path json;

  @Option(
      names = "--publish",
      paramLabel = "PAGE",
      description = "Put them in the table and chart of docs/performance.md.")
  @Nullable Path page;

  private final PrintStream out;
  private final PrintStream err;

  BenchCommand(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  @Override
  public Integer call() {
    try {
      Benchmarks.run(workloads, quick, json, page, out, err);
    } catch (IllegalArgumentException e) {
      throw new Mistake(e);
    } catch (IOException e) {
      err.println("furrow: " + e.getMessage());
      return ExitCode.SOFTWARE;
    }
    return ExitCode.OK;
  }

  /** Lists the workloads only when help is shown, so that other commands load no benchmark. */
  static final class Workloads implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Benchmarks.workloads().iterator();
    }
  }
}
