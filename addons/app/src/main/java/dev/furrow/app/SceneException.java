package dev.furrow.app;

import org.jspecify.annotations.Nullable;

/** A scene file cannot be read, or is wrong. Nothing of it was created. */
public final class SceneException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String file;
  private final int line;

  /** Describes a problem at a line, or with the whole file if the line is 0. */
  public SceneException(String file, int line, String problem) {
    this(file, line, problem, null);
  }

  /** Does the same, and keeps what was thrown. */
  public SceneException(String file, int line, String problem, @Nullable Throwable cause) {
    super(file + (line > 0 ? ":" + line : "") + ": " + problem, cause);
    this.file = file;
    this.line = line;
  }

  /** Returns the file's path, or the resource's name, as it was given. */
  public String file() {
    return file;
  }

  /** Returns the line, counted from 1, or 0 if the problem is with the whole file. */
  public int line() {
    return line;
  }
}
