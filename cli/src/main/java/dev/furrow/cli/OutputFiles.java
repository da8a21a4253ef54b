package dev.furrow.cli;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Finds a bad output path before a long run, not after it. */
final class OutputFiles {
  private OutputFiles() {}

  /**
   * Opens the file for writing and leaves it as it was. Permissions alone would miss a missing
   * folder, an illegal name or a read-only disk.
   */
  static void requireWritable(Path file) {
    boolean existed = Files.exists(file, LinkOption.NOFOLLOW_LINKS);
    try {
      new FileOutputStream(file.toFile(), /* append= */ true).close();
      if (!existed) {
        Files.delete(file);
      }
    } catch (IOException e) {
      // A FileOutputStream's message has both the path and the reason.
      throw new Mistake("Cannot write " + e.getMessage() + ". Choose another path.");
    }
  }

  /** A save writes a draft beside the file and then moves it, so the folder must take one too. */
  static void requireReplaceable(Path file) {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new Mistake("Cannot write " + file + ": it is not a plain file. Choose another path.");
    }
    requireWritable(file);
    try {
      Path real = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
      Files.delete(Files.createTempFile(real.getParent(), ".furrow-", ".probe"));
    } catch (IOException _) {
      throw new Mistake(
          "Cannot write " + file + ": its folder takes no new files. Choose another path.");
    }
  }

  /** Java would take an empty path for the working folder. */
  static void requireNamed(String argument, Path file) {
    if (file.toString().isEmpty()) {
      throw new Mistake(argument + " is empty. Name a file.");
    }
  }

  static boolean areSame(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException _) {
      // One is yet to be written.
      return placeOf(one).equals(placeOf(other));
    }
  }

  private static Path placeOf(Path file) {
    Path whole = file.toAbsolutePath();
    Path folder = whole.getParent();
    try {
      return folder == null ? whole : folder.toRealPath().resolve(whole.getFileName());
    } catch (IOException _) {
      return whole.normalize();
    }
  }
}
