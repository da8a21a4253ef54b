package dev.furrow.lab;

import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongSupplier;

/** A plain line now and then, for a file or a pipe. A short run prints nothing. */
final class LogProgress implements Progress {
  private static final long NANOS_BETWEEN_LINES = Duration.ofSeconds(3).toNanos();

  private final String name;
  private final String unit;
  private final PrintStream err;
  private final LongSupplier nanoClock;
  private long lastLine;

  LogProgress(String name, String unit, PrintStream err, LongSupplier nanoClock) {
    this.unit = unit;
    this.name = name;
    this.err = err;
    this.nanoClock = nanoClock;
    lastLine = nanoClock.getAsLong();
  }

  @Override
  public void update(long done, long total) {
    long now = nanoClock.getAsLong();
    if (now - lastLine >= NANOS_BETWEEN_LINES) {
      lastLine = now;
      err.printf(Locale.ROOT, "%s: %s %,d of %,d%n", name, unit, done, total);
    }
  }
}
