package dev.furrow.app.scene;

import dev.furrow.app.SceneException;

/** The file that is being read, as messages name it. */
record Source(String file) {
  private static final int LONGEST_QUOTE = 60;

  SceneException error(int line, String problem) {
    return new SceneException(file, line, problem);
  }

  /** Returns the error for a call that was refused, and said why. */
  SceneException refused(int line, IllegalArgumentException refusal) {
    return new SceneException(file, line, String.valueOf(refusal.getMessage()), refusal);
  }

  /** Returns the error for what a user's code threw, unless the JVM itself is in trouble. */
  SceneException thrown(int line, String what, Throwable cause) {
    if (cause instanceof VirtualMachineError trouble) {
      throw trouble;
    }
    return new SceneException(
        file,
        line,
        what
            + (cause instanceof IllegalArgumentException && cause.getMessage() != null
                ? " refused it: " + cause.getMessage()
                : " threw " + cause),
        cause);
  }

  /** Returns text from the file in quotes, short and on one line. */
  static String quoted(String text) {
    return '"' + shortened(text).replace("\n", "\\n").replace("\r", "\\r") + '"';
  }

  static String shortened(String text) {
    return text.length() <= LONGEST_QUOTE ? text : text.substring(0, LONGEST_QUOTE) + "...";
  }
}
