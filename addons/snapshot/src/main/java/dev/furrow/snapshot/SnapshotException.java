package dev.furrow.snapshot;

import org.jspecify.annotations.Nullable;

/**
 * Says why a world cannot be saved, or a file cannot be loaded. The world and the file are as they
 * were.
 */
public final class SnapshotException extends RuntimeException {
  private static final long serialVersionUID = 1;

  SnapshotException(String message) {
    super(message);
  }

  SnapshotException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** Takes the end of a sentence. */
  static SnapshotException corrupt(String problem) {
    return new SnapshotException("The snapshot is corrupt: " + problem + ". Use another copy.");
  }

  static SnapshotException view(String place) {
    return new SnapshotException(
        "Cannot save %s: it is a view of another collection, which it would no longer follow. Keep that one, or a List.copyOf(), or mark it transient."
            .formatted(place));
  }

  static SnapshotException unsaveable(String place, Class<?> type) {
    return new SnapshotException(
        "Cannot save %s: it holds a %s. Mark it transient, or register a Codec for that class."
            .formatted(
                place, type.isHidden() ? "lambda that is not serializable" : type.getTypeName()));
  }

  /** Returns the first of a restore's failures, with this one added. */
  static SnapshotException notPutBack(
      String type, RuntimeException cause, @Nullable SnapshotException first) {
    if (first != null) {
      first.addSuppressed(cause);
      return first;
    }
    return new SnapshotException(
        "A %s refused its old state: %s. All else has been restored. Mend its codec, or mark it transient."
            .formatted(type, cause),
        cause);
  }
}
