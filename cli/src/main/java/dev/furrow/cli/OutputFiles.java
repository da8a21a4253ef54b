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
}
