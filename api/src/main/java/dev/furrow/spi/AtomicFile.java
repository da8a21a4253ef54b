package dev.furrow.spi;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** Replaces a file so that a crash at any moment leaves the old one or the new one. */
public final class AtomicFile {
  /** What goes into a file. */
  @FunctionalInterface
  public interface Contents {
    /** Writes it all, and leaves the stream open. */
    void writeTo(OutputStream out) throws IOException;
  }

  private static final Pattern DRAFT = Pattern.compile("\\.furrow-\\d+\\.tmp");
  private static final int MOST_LINKS = 40;

  /**
   * The names of this process's drafts. Others tell a live draft by its lock, but here, closing a
   * second channel to it would release that.
   */
  private static final Set<String> OWN = ConcurrentHashMap.newKeySet();

  private AtomicFile() {}

  /** Writes a draft beside the file, forces it to disk, and moves it into place. */
  public static void write(Path path, Contents contents) throws IOException {
    Path file = targetOf(path);
    Path folder = file.getParent();
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new FileSystemException(
          path.toString(), null, "This is not a plain file. Name one, or save to a stream.");
    } else if (folder == null || !Files.isDirectory(folder)) {
      throw new NoSuchFileException(
          path.toString(), null, "Its folder does not exist. Create that first.");
    }
    removeAbandoned(folder);
    while (!replace(file, folder, contents)) {
      // Another process took the draft for abandoned, just before it was locked.
    }
    // Windows cannot open a folder, and makes a move durable by itself.
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      try (FileChannel entries = FileChannel.open(folder, READ)) {
        entries.force(true);
      }
    }
  }

  /** Follows symbolic links, also to a file that does not exist yet. */
  private static Path targetOf(Path path) throws IOException {
    Path file = path.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(file); links++) {
      if (links == MOST_LINKS) {
        throw new FileSystemException(path.toString(), null, "Its links form a loop. Name a file.");
      }
      file = file.resolveSibling(Files.readSymbolicLink(file));
    }
    return file;
  }

  /** Returns false if the draft went before anything was written. */
  private static boolean replace(Path file, Path folder, Contents contents) throws IOException {
    String name = ".furrow-" + (ThreadLocalRandom.current().nextLong() >>> 1) + ".tmp";
    Path draft = folder.resolve(name);
    OWN.add(name);
    try (FileChannel channel = FileChannel.open(draft, CREATE_NEW, WRITE)) {
      lock(channel);
      if (!Files.exists(draft)) {
        return false;
      }
      PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
      if (view != null && Files.exists(file)) {
        view.setPermissions(Files.getPosixFilePermissions(file));
      }
      contents.writeTo(Channels.newOutputStream(channel));
      channel.force(true);
      Files.move(draft, file, ATOMIC_MOVE);
      return true;
    } finally {
      OWN.remove(name);
      Files.deleteIfExists(draft);
    }
  }

  private static void lock(FileChannel channel) {
    try {
      var _ = channel.lock();
    } catch (IOException | UnsupportedOperationException _) {
      // Where there are no locks, no other process can get one to remove the draft either.
    }
  }

  /** A process's locks end with it. Its id would not do, as in containers many have the same. */
  private static void removeAbandoned(Path folder) throws IOException {
    try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, ".furrow-*.tmp")) {
      for (Path draft : drafts) {
        String name = draft.getFileName().toString();
        if (DRAFT.matcher(name).matches() && !OWN.contains(name) && Files.isRegularFile(draft)) {
          removeUnlessLocked(draft);
        }
      }
    }
  }

  private static void removeUnlessLocked(Path draft) {
    try (FileChannel channel = FileChannel.open(draft, READ)) {
      if (channel.tryLock(0, Long.MAX_VALUE, true) != null) {
        Files.delete(draft);
      }
    } catch (IOException | OverlappingFileLockException | UnsupportedOperationException _) {
      // It may be another user's, or another thread may be removing it.
    }
  }
}
