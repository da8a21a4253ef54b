package dev.furrow.lab;

import java.io.PrintStream;

/** Hears how far some work has come, from one thread at a time. */
@FunctionalInterface
public interface Progress extends AutoCloseable {
  /** Shows nothing. */
  Progress NONE = (_, _) -> {};

  /**
   * Returns a bar if the program runs in a terminal, and else a plain line every few seconds. The
   * system property {@code dev.furrow.terminal} overrides that.
   *
   * @param unit what is counted, such as "run"
   */
  @SuppressWarnings("SystemConsoleNull") // Since Java 25 it is null again outside a terminal.
  static Progress on(PrintStream out, String name, String unit) {
    String stated = System.getProperty("dev.furrow.terminal");
    return (stated != null ? Boolean.parseBoolean(stated) : System.console() != null)
        ? new TerminalProgress(name, out)
        : new LogProgress(name, unit, out, System::nanoTime);
  }

  /** Says how many steps are done, of how many. */
  void update(long done, long total);

  /** Ends whatever it shows. */
  @Override
  default void close() {}
}
