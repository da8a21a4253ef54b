package dev.furrow.examples;

import java.util.Locale;

/** An example was asked for more entities than it can run. */
public final class TooLargeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  TooLargeException(long asked, String problem, long most) {
    super(
        String.format(Locale.ROOT, "%,d entities %s. Ask for at most %,d.", asked, problem, most));
  }
}
