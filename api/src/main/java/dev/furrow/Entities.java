package dev.furrow;

import java.util.Iterator;
import java.util.stream.IntStream;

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

  @Override
  default Iterator<Entity> iterator() {
    return IntStream.range(0, size()).mapToObj(this::get).iterator();
  }
}
