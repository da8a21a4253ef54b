package dev.furrow;

/**
 * Up to 1,024 entities with the same component types, as dense columns. Only the thread that was
 * given a chunk may use it, and only until its function returns; after that, the chunk and its
 * columns throw {@link IllegalStateException}. Where some of a stored chunk's rows do not match, as
 * when they are disabled, each stretch of those that do is given as a chunk.
 *
 * <p>A field of a nested record is named by its path, such as {@code "position.x"}.
 */
public interface Chunk {
  /** Returns the number of rows, which is at least 1. */
  int size();

  /** Returns the entity in a row. */
  Entity entity(int row);

  /** Returns whether the rows have a declared component; only an optional one can be absent. */
  boolean has(Class<? extends Component> type);

  /** Returns a copy of a whole component, which is also how to read enum and entity fields. */
  <T extends Component> T get(int row, Class<T> type);

  /** Replaces a whole component. */
  void set(int row, Component value);

  /** Returns the column of a {@code float} field. */
  Column.OfFloat floats(Class<? extends Component> type, String field);

  /** Returns the column of a {@code double} field. */
  Column.OfDouble doubles(Class<? extends Component> type, String field);

  /** Returns the column of an {@code int} field. */
  Column.OfInt ints(Class<? extends Component> type, String field);

  /** Returns the column of a {@code long} field. */
  Column.OfLong longs(Class<? extends Component> type, String field);

  /** Returns the column of a {@code short} field. */
  Column.OfShort shorts(Class<? extends Component> type, String field);

  /** Returns the column of a {@code char} field. */
  Column.OfChar chars(Class<? extends Component> type, String field);

  /** Returns the column of a {@code byte} field. */
  Column.OfByte bytes(Class<? extends Component> type, String field);

  /** Returns the column of a {@code boolean} field. */
  Column.OfBoolean booleans(Class<? extends Component> type, String field);
}
