package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.World;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Finds the first thing in which two states differ, in the order of {@link Difference.Part}. An
 * empty result means that they are equal in all that a file holds.
 *
 * <p>Entities match by handle, and types, fields and constants by name. All NaNs are equal, and 0.0
 * is not -0.0. What is transient, or cannot be saved, is not looked into. Time and memory are
 * linear: both states are copied, and neither is changed.
 */
public final class Diff {
  private static final String NO_WORLD = "A world is null. Pass one from World.create().";
  private static final String NO_SNAPSHOT = "A snapshot is null. Take one with Snapshot.of().";

  private Diff() {}

  /** Compares two worlds, between their ticks. */
  public static Optional<Difference> between(World left, World right) {
    return inMemory(state(left), state(right));
  }

  /** Compares two snapshots, of one world or of two. */
  public static Optional<Difference> between(Snapshot left, Snapshot right) {
    return inMemory(state(left), state(right));
  }

  /** Compares a snapshot with a world, between its ticks. */
  public static Optional<Difference> between(Snapshot left, World right) {
    return inMemory(state(left), state(right));
  }

  /**
   * Compares two files. It needs none of the classes that they name.
   *
   * @throws SnapshotException naming the file, if one is truncated, corrupt, foreign or newer
   */
  public static Optional<Difference> between(Path left, Path right) throws IOException {
    try (Desk desk = new Desk()) {
      return SavedDiff.between(desk.read(left), desk.read(right));
    }
  }

  private static Optional<Difference> inMemory(Desk.Writing left, Desk.Writing right) {
    try (Desk desk = new Desk()) {
      return SavedDiff.between(desk.copy(left), desk.copy(right));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Desk.Writing state(World world) {
    requireNonNull(world, NO_WORLD);
    return out -> Snapshots.write(world, out, ItemWriter.Purpose.COMPARE);
  }

  private static Desk.Writing state(Snapshot snapshot) {
    requireNonNull(snapshot, NO_SNAPSHOT);
    return out -> snapshot.write(out, ItemWriter.Purpose.COMPARE);
  }
}
