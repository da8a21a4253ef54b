package dev.furrow;

/**
 * A change would take a world past a limit: its off-heap memory, the heap, or the number of
 * entities. That change was not made, and the world is usable.
 */
public final class LimitException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  /** Describes the limit, and what to do about it. */
  public LimitException(String message) {
    super(message);
  }
}
