package dev.furrow;

import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An immutable sequence of handles. */
public interface Entities extends Iterable<Entity> {
  /** Returns the number of handles. */
  int size();

  /**
   * Returns the handle at an index.
   *
   * @throws IndexOutOfBoundsException unless {@code 0 <= index < size()}
   */
  Entity get(int index);

  /** Returns the handles as a stream. */
  default Stream<Entity> stream() {
    return IntStream.range(0, size()).mapToObj(this::get);
  }
}
