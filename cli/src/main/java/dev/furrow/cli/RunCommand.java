package dev.furrow.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.furrow.LimitException;
import dev.furrow.app.SceneException;
import dev.furrow.app.StartException;
import dev.furrow.examples.Example;
import dev.furrow.examples.Inspection;
import dev.furrow.examples.Picture;
import dev.furrow.examples.Report;
import dev.furrow.examples.SaveException;
import dev.furrow.examples.Settings;
import dev.furrow.examples.Size;
import dev.furrow.examples.Tables;
import dev.furrow.examples.TooLargeException;
import dev.furrow.lab.Progress;
import dev.furrow.lab.TableException;
import dev.furrow.snapshot.SnapshotException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Checks the options, runs an example, and shows its report. */
@Command(
    name = "run",
    description = "Run an example.",
    sortOptions = false,
    sortSynopsis = false,
    footerHeading = "%nExamples:%n")
final class RunCommand implements Runnable {
  private static final int MOST_THREADS = 1024;
  private static final String NO_MEMORY =
      "The entities do not fit in memory. Ask for fewer with --entities.";

  @Parameters(paramLabel = "EXAMPLE", description = "One of those listed below.")
  String name = "";

  @Option(names = "--entities", paramLabel = "N", description = "Default: the example's own.")
  @Nullable Integer entities;

  @Option(
      names = "--size",
      paramLabel = "SIZE",
      description = "An agent model's: small or large. Default: small.")
  @Nullable String size;

  @Option(names = "--ticks", paramLabel = "N", description = "Default: the example's own.")
  @Nullable Integer ticks;

  @Option(names = "--threads", paramLabel = "N", description = "Default: one a processor.")
  int threads = Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS);

  @Option(names = "--seed", paramLabel = "N", description = "Default: 0, or the loaded file's.")
  @Nullable Long seed;

  @Option(names = "--no-simd", description = "Use scalar loops. The results are the same.")
  boolean noSimd;

  @Option(names = "--json", description = "Print the report as one JSON object.")
  boolean json;

  @Option(names = "--png", paramLabel = "FILE", description = "Draw the last frame.")
  @Nullable Path png;

  @Option(names = "--scene", paramLabel = "FILE", description = "Replace colony's own scene.")
  @Nullable Path scene;

  @Option(
      names = "--bodies",
      paramLabel = "FILE",
      description = "Start nbody from a CSV file: name, mass, x, y, z, vx, vy, vz.")
  @Nullable Path bodies;

  @Mixin TableOptions tables = new TableOptions();

  @Option(
      names = "--every",
      paramLabel = "N",
      description = "Record the figures every N ticks. Default: 1.")
  @Nullable Integer every;

  @Mixin SaveOptions saves = new SaveOptions();
  @Mixin InspectOptions inspect = new InspectOptions();

  private final PrintStream out;
  private final PrintStream err;

  private RunCommand(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  static CommandLine create(PrintStream out, PrintStream err) {
    var command = new CommandLine(new RunCommand(out, err));
    String[] catalogue =
        Arrays.stream(Example.values())
            .map(example -> String.format("  %-12s %s", example, example.summary()))
            .toArray(String[]::new);
    command.getCommandSpec().usageMessage().footer(catalogue);
    return command;
  }

  @Override
  public void run() {
    Example example = findExample();
    Settings settings = checkedSettings(example);
    Inspection inspection = inspect.checked(err);
    try (var _ = inspection != null && ticks == null ? new GentleExit(inspection::end) : null) {
      show(example, settings, simulate(example, settings, inspection));
    }
  }

  private void show(Example example, Settings settings, Report report) {
    out.println(
        json ? JsonReport.of(example, settings, report) : TextReport.of(example, settings, report));
    Picture picture = report.picture();
    if (png != null && picture != null) {
      Png.write(picture, png);
    }
  }

  private Example findExample() {
    for (Example example : Example.values()) {
      if (example.toString().equals(name)) {
        return example;
      }
    }
    String names = Arrays.stream(Example.values()).map(Example::toString).collect(joining(", "));
    throw new Mistake("There is no example '" + name + "'. Choose from: " + names + ".");
  }

  private Settings checkedSettings(Example example) {
    if (entities != null) {
      requireTaken(example, Example.Option.ENTITIES, "--entities");
      requireCount("--entities", entities);
    }
    if (ticks != null) {
      requireCount("--ticks", ticks);
    }
    if (png != null) {
      requireTaken(example, Example.Option.PNG, "--png");
      OutputFiles.requireNamed("--png", png);
      OutputFiles.requireWritable(png);
    }
    if (scene != null) {
      requireTaken(example, Example.Option.SCENE, "--scene");
      OutputFiles.requireNamed("--scene", scene);
    }
    boolean simd = !noSimd && ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
    return new Settings(
        entities,
        checkedSize(example),
        ticks,
        checkedThreads(threads),
        seed,
        simd,
        png != null,
        scene,
        saves.checked(example, png),
        checkedTables(example));
  }

  private Tables checkedTables(Example example) {
    if (bodies != null) {
      requireTaken(example, Example.Option.BODIES, "--bodies");
      OutputFiles.requireNamed("--bodies", bodies);
      if (entities != null || saves.load != null) {
        throw new Mistake("--bodies gives the entities. Leave out --entities and --load.");
      }
      for (Path output : new @Nullable Path[] {png, saves.save}) {
        if (output != null && OutputFiles.areSame(output, bodies)) {
          throw new Mistake(output + " is the file of --bodies. Write to another path.");
        }
      }
    }
    Map<String, @Nullable Path> others = new LinkedHashMap<>();
    others.put("--bodies", bodies);
    others.put("--scene", scene);
    others.put("--png", png);
    others.put("--load", saves.load);
    others.put("--save", saves.save);
    List<Path> records = tables.checked(others);
    if (every != null && every < 1) {
      throw new Mistake("--every cannot be " + every + ". Pass 1 or more.");
    } else if (every != null && records.isEmpty()) {
      throw new Mistake("--every needs a file to write. Add --out FILE or --plot FILE.");
    }
    return new Tables(bodies, records, every == null ? 1 : every);
  }

  static int checkedThreads(int threads) {
    if (threads < 1 || threads > MOST_THREADS) {
      throw new Mistake(
          "--threads cannot be " + threads + ". Pass a number from 1 to " + MOST_THREADS + ".");
    }
    return threads;
  }

  private @Nullable Size checkedSize(Example example) {
    if (size == null) {
      return null;
    }
    requireTaken(example, Example.Option.SIZE, "--size");
    return sizeOf(size);
  }

  static Size sizeOf(String size) {
    for (Size choice : Size.values()) {
      if (choice.toString().equals(size)) {
        return choice;
      }
    }
    throw new Mistake("--size cannot be '" + size + "'. Pass small or large.");
  }

  private Report simulate(Example example, Settings settings, @Nullable Inspection inspection) {
    try (Progress progress = Progress.on(err, example.toString(), "tick")) {
      return example.run(settings, progress, inspection);
    } catch (TooLargeException
        | LimitException
        | SaveException
        | SnapshotException
        | TableException e) {
      throw new Mistake(e);
    } catch (UncheckedIOException e) {
      throw new Mistake(new SaveException("write", "the figures", requireNonNull(e.getCause())));
    } catch (OutOfMemoryError _) {
      throw new Mistake(NO_MEMORY);
    } catch (StartException e) {
      throw switch (e.getCause()) {
        case SceneException wrong -> new Mistake(wrong);
        case LimitException limit -> new Mistake(limit);
        case OutOfMemoryError _ -> new Mistake(NO_MEMORY);
        case null, default -> e;
      };
    }
  }

  private static void requireTaken(Example example, Example.Option option, String flag) {
    if (!example.takes(option)) {
      throw new Mistake("The example " + example + " takes no " + flag + ". Leave it out.");
    }
  }

  private static void requireCount(String flag, int count) {
    if (count < 0) {
      throw new Mistake(flag + " cannot be " + count + ". Pass zero or more.");
    }
  }
}
