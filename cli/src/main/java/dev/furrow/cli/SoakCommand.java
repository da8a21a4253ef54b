package dev.furrow.cli;

import dev.furrow.bench.soak.Soak;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** Hands over to the soak. */
@Command(
    name = "soak",
    description = "Use every feature for a long time, and fail if memory or threads grow.")
final class SoakCommand implements Callable<Integer> {
  private static final int MAX_MINUTES = 7 * 24 * 60;

  @Option(
      names = "--minutes",
      paramLabel = "N",
      description = "Default: 30. Much less may be too short for the JIT to settle.")
  int minutes = 30;

  private final PrintStream out;

  SoakCommand(PrintStream out) {
    this.out = out;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (minutes < 1 || minutes > MAX_MINUTES) {
      throw new Mistake("--minutes cannot be " + minutes + ". Pass 1 to " + MAX_MINUTES + ".");
    }
    return Soak.run(Duration.ofMinutes(minutes), out) ? ExitCode.OK : ExitCode.SOFTWARE;
  }
}
