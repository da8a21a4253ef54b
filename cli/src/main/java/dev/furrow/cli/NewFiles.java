package dev.furrow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates files with their folders: all of them or none, and never over anything. */
final class NewFiles {
  /** What to take back after a failure, newest first. */
  private final Deque<Path> created = new ArrayDeque<>();

  private NewFiles() {}

  static void write(Map<Path, String> texts) {
    NewFiles files = new NewFiles();
    try {
      for (var text : texts.entrySet()) {
        files.createFile(text.getKey(), text.getValue());
      }
    } catch (IOException e) {
      files.undo();
      throw new Mistake(
          e instanceof FileAlreadyExistsException taken
              ? Quoted.inMessage(taken.getFile()) + " exists. Move it, or choose another name."
              : "Cannot write " + describe(e) + ". Choose another name or folder.");
    }
  }

  /** Refuses anything but an empty folder, or nothing at all. */
  static void requireEmpty(Path folder) {
    if (Files.exists(folder, NOFOLLOW_LINKS) && !isEmptyFolder(folder)) {
      throw new Mistake(
          Quoted.inMessage(folder)
              + " exists, and is not an empty folder. Move it, or choose another name.");
    }
  }

  /** Returns the path and the reason. The commonest failures carry the reason only as a type. */
  static String describe(IOException failure) {
    if (!(failure instanceof FileSystemException e)) {
      return "the file: " + failure.getMessage();
    }
    String reason =
        switch (e) {
          case AccessDeniedException _ -> "Permission denied";
          case NoSuchFileException _ -> "No such file or folder";
          default -> Objects.toString(e.getReason(), "Refused by the file system");
        };
    return Quoted.inMessage(String.valueOf(e.getFile())) + ": " + reason;
  }

  private static boolean isEmptyFolder(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.findAny().isEmpty();
    } catch (IOException _) {
      return false;
    }
  }

  private void createFile(Path file, String text) throws IOException {
    createFolder(file.getParent());
    // One step both tests and creates, so neither a second process nor a link can get between.
    try (OutputStream out = Files.newOutputStream(file, CREATE_NEW)) {
      created.push(file);
      out.write(text.getBytes(UTF_8));
    }
  }

  private void createFolder(@Nullable Path folder) throws IOException {
    if (folder == null || Files.isDirectory(folder)) {
      return;
    }
    createFolder(folder.getParent());
    try {
      created.push(Files.createDirectory(folder));
    } catch (FileAlreadyExistsException e) {
      // Another command may be writing to the same new package.
      if (!Files.isDirectory(folder)) {
        throw e;
      }
    }
  }

  private void undo() {
    for (Path path : created) {
      try {
        Files.delete(path);
      } catch (IOException _) {
        // A folder that someone else has written to since must stay.
      }
    }
  }
}
