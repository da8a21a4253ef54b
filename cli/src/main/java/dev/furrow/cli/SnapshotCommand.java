package dev.furrow.cli;

import dev.furrow.LimitException;
import dev.furrow.examples.SaveException;
import dev.furrow.snapshot.Diff;
import dev.furrow.snapshot.Difference;
import dev.furrow.snapshot.SnapshotException;
import dev.furrow.snapshot.SnapshotInfo;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** Looks into saved worlds, with none of their classes. */
@Command(
    name = "snapshot",
    description = "Describe or compare saved worlds.",
    synopsisSubcommandLabel = "COMMAND")
final class SnapshotCommand {
  private static final int DIFFERENT = 1;

  @FunctionalInterface
  interface Reading<T> {
    T read() throws IOException;
  }

  private final PrintStream out;

  SnapshotCommand(PrintStream out) {
    this.out = out;
  }

  @Command(name = "info", description = "Say what a file holds.")
  void info(
      @Parameters(paramLabel = "FILE", description = "A saved world.") Path file,
      @Option(names = "--json", description = "Print one JSON object.") boolean json) {
    OutputFiles.requireNamed("FILE", file);
    SnapshotInfo info = reading(file, () -> SnapshotInfo.of(file));
    if (json) {
      // JSON alone would let through the control characters above ASCII.
      out.println(
          JsonMapper.shared()
              .writer()
              .with(JsonWriteFeature.ESCAPE_NON_ASCII)
              .writeValueAsString(info));
    } else {
      InfoText.linesOf(info).forEach(line -> out.println(Quoted.printable(line)));
    }
  }

  @Command(
      name = "diff",
      description = "Name the first difference between two files.",
      footer = "%nThe status is 0 if they are equal, 1 if they differ, and 2 after an error.",
      exitCodeOnExecutionException = ExitCode.USAGE)
  int diff(
      @Parameters(paramLabel = "A", description = "A saved world.") Path left,
      @Parameters(paramLabel = "B", description = "Another.") Path right) {
    OutputFiles.requireNamed("A", left);
    OutputFiles.requireNamed("B", right);
    Optional<Difference> first = reading(left + " or " + right, () -> Diff.between(left, right));
    out.println(first.map(Difference::toString).orElse("The snapshots are equal."));
    return first.isPresent() ? DIFFERENT : ExitCode.OK;
  }

  static <T> T reading(Object files, Reading<T> reading) {
    try {
      return reading.read();
    } catch (SnapshotException e) {
      throw new Mistake(e);
    } catch (IOException e) {
      throw new Mistake(new SaveException("read", files, e));
    } catch (LimitException | OutOfMemoryError _) {
      throw new Mistake(files + " does not fit in memory. Use a machine with more.");
    }
  }
}
