package dev.furrow.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressTest {
  private final ByteArrayOutputStream shown = new ByteArrayOutputStream();
  private final PrintStream err = new PrintStream(shown, true, UTF_8);

  @Test
  void logGetsAPlainLineEveryFewSeconds() {
    var clock = new AtomicLong();
    try (var progress = new LogProgress("demo", "tick", err, clock::get)) {
      for (int done = 1; done <= 7; done++) {
        clock.addAndGet(Duration.ofSeconds(1).toNanos());
        progress.update(done, 7);
      }
    }

    assertThat(shown.toString(UTF_8).lines())
        .containsExactly("demo: tick 3 of 7", "demo: tick 6 of 7");
  }

  @Test
  void terminalGetsABarThatEndsFull() {
    try (var progress = new TerminalProgress("demo", err)) {
      progress.update(1, 2);
      progress.update(2, 2);
    }

    assertThat(shown.toString(UTF_8)).contains("\rdemo 100%", "2/2").endsWith("\n");
  }
}
