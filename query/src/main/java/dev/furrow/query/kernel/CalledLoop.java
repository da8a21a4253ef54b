package dev.furrow.query.kernel;

import dev.furrow.Commands;
import dev.furrow.Fn;
import dev.furrow.Tick;
import dev.furrow.storage.Blocks;
import dev.furrow.storage.TableChunk;
import org.jspecify.annotations.Nullable;

/**
 * Calls the user's method row by row. Each function has a class of its own, so that the JIT inlines
 * the method and allocates none of its records. On a failure, the workspace has the row.
 */
abstract class CalledLoop {
  abstract void everyRow(
      Fn function,
      Blocks[] blocks,
      TableChunk chunk,
      Tick tick,
      Commands commands,
      Workspace work,
      int from,
      int to)
      throws Exception;

  abstract void escapedRows(
      Fn function,
      Blocks[] blocks,
      TableChunk chunk,
      Tick tick,
      Commands commands,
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
}
