package dev.furrow.cli;

import static java.util.stream.Collectors.joining;

import dev.furrow.examples.Size;
import dev.furrow.examples.agents.Sweeps;
import dev.furrow.lab.Progress;
import dev.furrow.lab.Sweep;
import dev.furrow.lab.TableException;
import dev.furrow.lab.Workers;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs an agent model over many parameters and seeds. */
@Command(
    name = "sweep",
    description = "Run a model over many parameters and seeds, into one table.",
    sortOptions = false,
    sortSynopsis = false,
    footerHeading = "%nModels and their parameters:%n",
    footer = {
      "  flocking     birds, side, sight, ticks",
      "  schelling    agents, side, radius, wanted, ticks",
      "  wolf-sheep   firstSheep, firstWolves, side, regrowth, lambs, cubs, ticks",
      "",
      "If it is stopped, the same command goes on from there."
    })
final class SweepCommand implements Callable<Integer> {
  @Parameters(paramLabel = "MODEL", description = "One of those listed below.")
  String model = "";

  @Option(
      names = "--vary",
      paramLabel = "NAME=VALUES",
      description = "A list, as in radius=1,2,3, or a range, as in wanted=2..6. May be repeated.")
  List<String> varied = new ArrayList<>();

  @Option(
      names = "--sample",
      paramLabel = "N",
      description = "Draw N points at random. Default: the whole grid.")
  @Nullable Integer sample;

  @Option(names = "--replicates", paramLabel = "N", description = "Runs at each point. Default: 1.")
  int replicates = 1;

  @Option(names = "--seed", paramLabel = "N", description = "Default: 0.")
  long seed;

  @Option(
      names = "--size",
      paramLabel = "SIZE",
      description = "The other parameters: small or large. Default: small.")
  String size = "small";

  @Option(names = "--ticks", paramLabel = "N", description = "Default: the model's own.")
  @Nullable Integer ticks;

  @Option(names = "--threads", paramLabel = "N", description = "Default: one a processor.")
  @Nullable Integer threads;

  @Mixin TableOptions tables = new TableOptions();

  private final PrintStream out;
  private final PrintStream err;

  SweepCommand(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  @Override
  public Integer call() {
    try {
      Sweep sweep = planned();
      List<Path> files = tables.checked(Map.of());
      if (files.isEmpty()) {
        throw new Mistake("A sweep needs a file for its table. Add --out FILE.");
      }
      return show(run(sweep, files), files);
    } catch (IllegalArgumentException | TableException e) {
      throw new Mistake(e);
    } catch (IOException e) {
      throw new Mistake("Cannot write the sweep (" + e.getMessage() + "). Run it again to go on.");
    }
  }

  private Sweep.Summary run(Sweep sweep, List<Path> files) throws IOException {
    // Ctrl-C leaves the cursor at the end of the bar.
    Runnable farewell = () -> err.printf("%nStopped. The same command goes on from here.%n");
    try (var _ = new ExitHook(farewell)) {
      return sweep.run(files.toArray(Path[]::new));
    }
  }

  private Sweep planned() {
    Size chosen = RunCommand.sizeOf(size);
    Sweep sweep =
        switch (model) {
          case "flocking" -> Sweeps.flocking(chosen);
          case "schelling" -> Sweeps.schelling(chosen);
          case "wolf-sheep" -> Sweeps.wolfSheep(chosen);
          default ->
              throw new Mistake(
                  "There is no model '"
                      + model
                      + "' to sweep. Choose from: flocking, schelling, wolf-sheep.");
        };
    for (String each : varied) {
      sweep = vary(sweep, each);
    }
    sweep = ticks == null ? sweep : sweep.vary("ticks", ticks);
    sweep = sample == null ? sweep : sweep.sample(sample);
    sweep = threads == null ? sweep : sweep.on(Workers.threads(RunCommand.checkedThreads(threads)));
    return sweep.replicates(replicates).seed(seed).progress(Progress.on(err, model, "run"));
  }

  private static Sweep vary(Sweep sweep, String option) {
    String[] sides = option.split("=", 2);
    if (sides.length < 2) {
      throw new Mistake(
          "--vary cannot be '" + option + "'. Pass a name and values, as in side=40,50.");
    }
    String[] ends = sides[1].split("\\.\\.", 2);
    if (ends.length == 2 && (sides[1].contains(",") || ends[1].contains(".."))) {
      throw new Mistake(
          "--vary cannot be '" + option + "'. Pass a list, as in 1,2,5, or one range, as in 1..5.");
    }
    return ends.length == 2
        ? sweep.between(sides[0], ends[0], ends[1])
        : sweep.vary(sides[0], (Object[]) sides[1].split(",", -1));
  }

  private int show(Sweep.Summary summary, List<Path> files) {
    out.printf(
        Locale.ROOT,
        "%s: %,d %s%s, in %s%n",
        model,
        summary.runs(),
        summary.runs() == 1 ? "run" : "runs",
        summary.resumed() == 0
            ? ""
            : String.format(Locale.ROOT, " (%,d from before)", summary.resumed()),
        Quoted.printable(files.stream().map(Path::toString).collect(joining(" and "))));
    String error = summary.firstError();
    if (error != null) {
      out.printf(
          Locale.ROOT,
          "%,d failed; see the column error. The first: %s%n",
          summary.failed(),
          Quoted.printable(error));
    }
    return summary.failed() == summary.runs() ? ExitCode.SOFTWARE : ExitCode.OK;
  }
}
