package dev.furrow.cli;

import dev.furrow.examples.Progress;
import java.io.PrintStream;

/** Shows a run's progress on standard error, in the way that suits where that leads. */
interface ProgressDisplay extends Progress, AutoCloseable {
  /** Java cannot tell whether standard error alone is a terminal, so the script says. */
  String TERMINAL_PROPERTY = "dev.furrow.cli.terminal";

  static ProgressDisplay open(String name, PrintStream err) {
    return Boolean.getBoolean(TERMINAL_PROPERTY)
        ? new TerminalProgress(name, err)
        : new LogProgress(name, err, System::nanoTime);
  }

  @Override
  default void close() {}
}
