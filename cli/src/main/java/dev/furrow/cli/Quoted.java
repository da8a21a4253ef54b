package dev.furrow.cli;

import java.nio.file.Path;

/** Repeats what a user typed, safely for where it goes. */
final class Quoted {
  private Quoted() {}

  /** Spells out invisible characters, which would hide the fault or break the line. */
  static String inMessage(Object typed) {
    StringBuilder text = new StringBuilder("'");
    typed
        .toString()
        .codePoints()
        .forEach(c ->
            text.append(
                Character.isISOControl(c) || Character.isIdentifierIgnorable(c)
                    ? "\\u%04x".formatted(c)
                    : Character.toString(c)));
    return text.append('\'').toString();
  }

  /** Returns a path as one word of a POSIX shell. */
  static String inShell(Path path) {
    String text = path.toString();
    return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
