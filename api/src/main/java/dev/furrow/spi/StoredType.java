package dev.furrow.spi;

import dev.furrow.Component;
import org.jspecify.annotations.Nullable;

/**
 * One component type of one world, by chunk id and row. Nothing here checks the calling thread: use
 * it inside {@link Host#hold} or a sequential system. The class of the instance depends only on
 * that of the values, so that the JIT can drop them.
 */
public interface StoredType {
  /** Returns its key, or null if it is a class's own type. */
  @Nullable TypeKey key();

  /** Returns whether a chunk has this type. Any id may be passed. */
  boolean isIn(int chunk);

  /** Returns the value in a row of a chunk that has this type. */
  Component at(int chunk, int row);

  /**
   * Replaces the value in a row. Returns false, and does nothing, unless the chunk has this type
   * and it {@link #isPlain}. Call {@link #markWritten} too.
   */
  boolean replace(int chunk, int row, Component value);

  /** Returns an equal value. Passing that to slow code lets the JIT drop the original. */
  Component rebuild(Component value);

  /** Returns whether it has one value a row, and no observer. */
  boolean isPlain();

  /** Notes that values in a chunk may change. */
  void markWritten(int chunk);

  /** Returns a chunk's references, row by row; none if it lacks this type. Do not change them. */
  @Nullable Object[] objects(int chunk);

  /** A value for a type. */
  record Value(StoredType type, Component value) {}
}
