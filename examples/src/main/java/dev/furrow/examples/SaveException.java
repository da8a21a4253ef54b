package dev.furrow.examples;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** A saved world could not be read or written, or is not the one asked for. */
public final class SaveException extends RuntimeException {
  private static final long serialVersionUID = 1;

  SaveException(String message) {
    super(message);
  }

  /**
   * Says in one line why a file failed.
   *
   * @param verb what was tried, such as {@code read}
   * @param file what to name, if the cause does not
   */
  public SaveException(String verb, Object file, IOException cause) {
    super("Cannot " + verb + " " + describe(file, cause), cause);
  }

  private static String describe(Object file, IOException cause) {
    if (!(cause instanceof FileSystemException failure)) {
      return file + ": " + cause.getMessage() + ".";
    }
    String reason =
        switch (failure) {
          case NoSuchFileException _ -> "There is no such file. Check the path.";
          case AccessDeniedException _ ->
              "Permission is denied. Change that, or name another file.";
          default -> "The system refused it.";
        };
    return Objects.toString(failure.getFile(), file.toString())
        + ": "
        + Objects.toString(failure.getReason(), reason);
  }
}
