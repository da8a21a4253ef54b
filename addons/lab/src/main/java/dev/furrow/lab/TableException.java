package dev.furrow.lab;

import org.jspecify.annotations.Nullable;

/** Says what is wrong with a file, where, and what to do. Nothing was changed. */
public final class TableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  TableException(String message) {
    this(message, null);
  }

  TableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
