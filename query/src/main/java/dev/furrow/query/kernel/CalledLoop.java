package dev.furrow.query.kernel;

import dev.furrow.Fn;
import dev.furrow.storage.Blocks;
import dev.furrow.storage.MultiView;
import dev.furrow.storage.TableChunk;
import org.jspecify.annotations.Nullable;

/**
 * Calls the user's method row by row. Each function has classes of its own, so that the JIT inlines
 * the method and allocates none of its records. On a failure, the workspace has the row.
 */
abstract class CalledLoop {
  /** Which rows a loop visits, and what its {@code rows} parameter is. */
  enum Walk {
    /** All in the range; the parameter is not used. */
    EVERY,
    /** Those in the range whose bits are set in a {@code long[]}. */
    MARKED,
    /** Those in a range of a {@link Descent}'s entries, an {@code int[]}. */
    LISTED,
    /** The same in a chunk of full size, whose constant offsets need no bounds checks. */
    LISTED_IN_FULL_SIZE,
    /** Those that some {@link Turns} give, in any chunks; the range is not used. */
    TURNS
  }

  abstract void run(
      Fn function,
      Blocks[] blocks,
      @Nullable TableChunk chunk,
      @Nullable Object[] arguments,
      Object rows,
      Workspace work,
      int from,
      int to)
      throws Exception;

  static Object checkResult(@Nullable Object result) {
    if (result == null) {
      throw new NullPointerException(
          "The function returned null. Return a value; to remove a component, use Commands.");
    }
    return result;
  }

  static void expire(@Nullable Object list) {
    if (list != null) {
      ((MultiView) list).expire();
    }
  }
}
