package dev.furrow.lab;

import java.io.PrintStream;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar that redraws itself in place, from the first update on. */
final class TerminalProgress implements Progress {
  /** Asking the terminal for its width would load native code, with a warning. */
  private static final int WIDTH = 79;

  private final String name;
  private final PrintStream err;
  private @Nullable ProgressBar bar;

  TerminalProgress(String name, PrintStream err) {
    this.name = name;
    this.err = err;
  }

  @Override
  public void update(long done, long total) {
    if (bar == null) {
      bar =
          ProgressBar.builder()
              .setTaskName(name)
              .setInitialMax(total)
              .startsFrom(done, Duration.ZERO)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(100)
              .setConsumer(new DelegatingProgressBarConsumer(line -> err.print("\r" + line), WIDTH))
              .build();
    }
    bar.stepTo(done);
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      bar = null;
      err.println(); // The console consumer of the library leaves this out after a very short run.
    }
  }
}
