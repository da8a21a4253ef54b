package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.LimitException;
import dev.furrow.Query;
import dev.furrow.World;
import dev.furrow.spi.AtomicFile;
import dev.furrow.spi.Host;
import dev.furrow.spi.image.Image;
import dev.furrow.spi.image.Shelf;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Saves worlds to files and streams, and loads them. Call these between ticks. The format is in
 * docs/snapshot-format.md.
 *
 * <p>A file holds state and no code. Load it into a world that has its systems, observers and
 * add-ons already, and whose {@linkplain World#catalogue catalogue} has the classes that it names.
 */
public final class Snapshots {
  private static final String NO_FILE = "The file is null. Pass a path.";
  private static final String NO_STREAM = "The stream is null. Pass an open one.";

  private Snapshots() {}

  /**
   * Saves a world, and returns once the file is on the disk. Whatever happens meanwhile, the path
   * has the old file or the new one.
   *
   * @throws SnapshotException naming the field, if it holds what cannot be saved and is not
   *     transient
   */
  public static void save(World world, Path file) throws IOException {
    AtomicFile.write(requireNonNull(file, NO_FILE), out -> save(world, out));
  }

  /** Saves a world to a stream, which it flushes and leaves open. */
  public static void save(World world, OutputStream out) throws IOException {
    write(world, requireNonNull(out, NO_STREAM), ItemWriter.Purpose.FILE);
  }

  /**
   * Saves a snapshot that was taken earlier. Any thread may do that, while the world goes on; a
   * ring waits for one of its own.
   */
  public static void save(Snapshot snapshot, Path file) throws IOException {
    AtomicFile.write(requireNonNull(file, NO_FILE), out -> save(snapshot, out));
  }

  /** Does the same to a stream. */
  public static void save(Snapshot snapshot, OutputStream out) throws IOException {
    requireNonNull(snapshot, "The snapshot is null. Take one with Snapshot.of().")
        .write(requireNonNull(out, NO_STREAM), ItemWriter.Purpose.FILE);
  }

  /**
   * Replaces a world's state with a file's. No observer is called, but those of transient
   * components, which go. A mutable resource that the world has is filled in place.
   *
   * @throws SnapshotException with the cause, and the world untouched, if the file is truncated,
   *     corrupt, foreign or newer, or loading it would lose data
   * @throws LimitException likewise, if it does not fit in the world's memory
   */
  public static void load(World world, Path file) throws IOException {
    load(world, file, Migration.none());
  }

  /** Does the same for a file whose types have changed since. */
  public static void load(World world, Path file, Migration migration) throws IOException {
    var _ =
        reading(
            file,
            in -> {
              Loading.load(world, in, migration, List.of(), true);
              return world;
            });
  }

  /** Loads from a stream, of which it reads no more than the snapshot, and which it leaves open. */
  public static void load(World world, InputStream in) throws IOException {
    load(world, in, Migration.none());
  }

  /** Does the same for a snapshot whose types have changed since. */
  public static void load(World world, InputStream in, Migration migration) throws IOException {
    Loading.load(world, requireNonNull(in, NO_STREAM), migration, List.of(), false);
  }

  /**
   * Saves the entities that a query matches in a world, with their descendants, to be {@linkplain
   * #merge merged}. Links to other entities are left out. The file is as safe as a whole world's.
   */
  public static void save(World world, Query query, Path file) throws IOException {
    AtomicFile.write(requireNonNull(file, NO_FILE), out -> save(world, query, out));
  }

  /** Does the same to a stream, which it flushes and leaves open. */
  public static void save(World world, Query query, OutputStream out) throws IOException {
    Selecting.write(world, query, requireNonNull(out, NO_STREAM));
  }

  /**
   * Spawns a copy of each entity of a file, whether it has a query's or a whole world: all of them,
   * or none. Fields and links that point among them point among the copies, and other handles
   * become {@link dev.furrow.Entity#NONE}. What referred to a resource refers to this world's.
   * Observers hear of the entities once all are whole. See docs/merge.md.
   *
   * @throws SnapshotException as {@link #load} does
   * @throws LimitException if they do not fit in the world's memory
   */
  public static Merged merge(World world, Path file) throws IOException {
    return merge(world, file, Migration.none());
  }

  /** Does the same for a file whose types have changed since. */
  public static Merged merge(World world, Path file, Migration migration) throws IOException {
    return reading(file, in -> Merging.merge(world, in, migration, true));
  }

  /**
   * Merges from a stream, of which it reads no more than the snapshot, and which it leaves open.
   */
  public static Merged merge(World world, InputStream in) throws IOException {
    return merge(world, in, Migration.none());
  }

  /** Does the same for a snapshot whose types have changed since. */
  public static Merged merge(World world, InputStream in, Migration migration) throws IOException {
    return Merging.merge(world, requireNonNull(in, NO_STREAM), migration, false);
  }

  @FunctionalInterface
  interface Reading<T> {
    T from(InputStream in) throws IOException;
  }

  /** Puts the file's name before each refusal. */
  static <T> T reading(Path file, Reading<T> reading) throws IOException {
    if (Files.isDirectory(requireNonNull(file, NO_FILE))) {
      throw new FileSystemException(file.toString(), null, "This is a folder. Name a file.");
    }
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      return reading.from(in);
    } catch (SnapshotException e) {
      throw new SnapshotException(file + ": " + e.getMessage(), e);
    }
  }

  static void write(World world, OutputStream out, ItemWriter.Purpose purpose) throws IOException {
    Shapes shapes = Shapes.of(world);
    Host host = Host.of(world);
    try (var _ = host.freeze(Keeper.BETWEEN_TICKS);
        Shelf shelf = host.newShelf(false)) {
      Image image = new Image();
      shelf.view(image);
      if (purpose == ItemWriter.Purpose.JOURNAL) {
        image.posted.clear();
      }
      ImageWriter.write(
          image, new ItemWriter(shapes, image, null, purpose), host.extensions(), false, out);
    }
  }
}
