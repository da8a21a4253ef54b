package dev.furrow.snapshot;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces a file so that a crash at any moment leaves the old one or the new one. */
final class AtomicFile {
  @FunctionalInterface
  interface Contents {
    void writeTo(OutputStream out) throws IOException;
  }

  /** A draft has its writer's process id, so that one which a dead process left can be told. */
  private static final Pattern DRAFT = Pattern.compile("\\.furrow-(\\d{1,18})-\\d+\\.tmp");

  private static final long PROCESS = ProcessHandle.current().pid();

  private AtomicFile() {}

  static void write(Path path, Contents contents) throws IOException {
    Path file = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
    Path folder = file.getParent();
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new FileSystemException(
          path.toString(), null, "This is not a plain file. Name one, or save to a stream.");
    } else if (folder == null || !Files.isDirectory(folder)) {
      throw new NoSuchFileException(
          path.toString(), null, "Its folder does not exist. Create that first.");
    }
    removeAbandoned(folder);
    Path draft =
        folder.resolve(
            ".furrow-" + PROCESS + "-" + (ThreadLocalRandom.current().nextLong() >>> 1) + ".tmp");
    try {
      try (FileChannel channel = FileChannel.open(draft, CREATE_NEW, WRITE)) {
        if (Files.exists(file)
            && Files.getFileAttributeView(draft, PosixFileAttributeView.class)
                instanceof PosixFileAttributeView view) {
          view.setPermissions(Files.getPosixFilePermissions(file));
        }
        contents.writeTo(Channels.newOutputStream(channel));
        channel.force(true);
      }
      Files.move(draft, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
    // Windows cannot open a folder, and makes a move durable by itself.
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (FileChannel entries = FileChannel.open(folder, READ)) {
        entries.force(true);
      }
    }
  }

  private static void removeAbandoned(Path folder) throws IOException {
    try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, ".furrow-*.tmp")) {
      for (Path draft : drafts) {
        Matcher name = DRAFT.matcher(draft.getFileName().toString());
        if (name.matches() && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
          // It may be another user's, which is no reason to fail.
          var _ = draft.toFile().delete();
        }
      }
    }
  }
}
