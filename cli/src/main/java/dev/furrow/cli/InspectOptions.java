package dev.furrow.cli;

import dev.furrow.examples.Inspection;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options with which a run is shown in the browser. */
final class InspectOptions {
  private static final int MOST_HISTORY = 100_000;

  @Option(
      names = "--inspect",
      description = "Show it in the browser. Without --ticks, it runs in real time until Ctrl-C.")
  boolean inspect;

  @Option(names = "--paused", description = "Wait there before the first tick. Needs --inspect.")
  boolean paused;

  @Option(
      names = "--history",
      paramLabel = "N",
      description = "Keep the last N ticks, to look back at. Needs --inspect.")
  @Nullable Integer history;

  @Nullable Inspection checked(PrintStream err) {
    if (!inspect && (paused || history != null)) {
      throw new Mistake(
          (paused ? "--paused" : "--history") + " is for the inspector. Add --inspect.");
    } else if (history != null && (history < 0 || history > MOST_HISTORY)) {
      throw new Mistake(
          "--history cannot be " + history + ". Pass a number from 0 to " + MOST_HISTORY + ".");
    }
    return inspect
        ? new Inspection(
            paused, history == null ? 0 : history, url -> err.println(InspectCommand.AT + url))
        : null;
  }
}
