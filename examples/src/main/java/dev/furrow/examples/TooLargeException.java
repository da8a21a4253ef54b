package dev.furrow.examples;

import java.util.Locale;

/** An example was asked for more entities than memory can hold. */
public final class TooLargeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  TooLargeException(long asked, long most) {
    super(
        String.format(
            Locale.ROOT, "%,d entities do not fit in memory. Ask for at most %,d.", asked, most));
  }
}
