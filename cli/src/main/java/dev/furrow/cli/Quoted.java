package dev.furrow.cli;

import java.nio.file.Path;

/** Repeats what a user typed, safely for where it goes. */
final class Quoted {
  private Quoted() {}

  static String inMessage(Object typed) {
    return "'" + printable(typed.toString()) + "'";
  }

  /**
   * Spells out invisible characters, which would hide a fault, break the line, or work the
   * terminal.
   */
  static String printable(String raw) {
    StringBuilder text = new StringBuilder();
    raw.codePoints()
        .forEach(c ->
            text.append(
                Character.isISOControl(c) || Character.isIdentifierIgnorable(c)
                    ? "\\u%04x".formatted(c)
                    : Character.toString(c)));
    return text.toString();
  }

  /** Returns a path as one word of a POSIX shell. */
  static String inShell(Path path) {
    String text = path.toString();
    return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
