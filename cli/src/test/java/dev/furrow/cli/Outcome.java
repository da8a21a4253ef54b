package dev.furrow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** What a user sees of one command. */
record Outcome(int status, String out, String err) {
  static Outcome of(String... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int status =
        Main.execute(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), args);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Returns standard output, having checked that the command succeeded. */
  String success() {
    assertThat(status).as(err).isZero();
    return out;
  }

  /** Returns standard error, having checked that the command was refused in just one line. */
  String refusal() {
    assertThat(status).as(err).isEqualTo(2);
    assertThat(out).isEmpty();
    assertThat(err).hasLineCount(1).startsWith("furrow: ").doesNotContain("Exception");
    return err;
  }
}
