package dev.furrow;

/**
 * The events of one class that were sent since this system last ran, oldest first. Take it as a
 * parameter, and do not keep it. They count as read once the system has run, and every entity of
 * that run is given the same ones. A first run is given those of the last tick and since.
 *
 * @param <T> a record or an enum
 */
public interface EventReader<T> extends Iterable<T> {
  /** Returns the number of events. */
  int size();

  /** Returns whether there are no events. */
  default boolean isEmpty() {
    return size() == 0;
  }

  /**
   * Returns a copy of an event.
   *
   * @throws IndexOutOfBoundsException unless {@code 0 <= index < size()}
   */
  T get(int index);

  /**
   * Returns how many events before these were dropped unread, because the system fell behind by
   * more than {@link World.Builder#eventBacklog}.
   */
  long lost();
}
