package dev.furrow.logic;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;

/**
 * The events that one {@link Actor#poll} found, in the order sent. It is not a {@link
 * java.util.List}, so that Furrow can see that reading it has no side effect.
 *
 * @param <E> the type of event
 */
public final class Polled<E> implements Iterable<E> {
  private static final Polled<?> NONE = new Polled<>(new Object[0]);

  private final Object[] events;

  private Polled(Object[] events) {
    this.events = events;
  }

  @SuppressWarnings("unchecked") // It is empty.
  static <E> Polled<E> none() {
    return (Polled<E>) NONE;
  }

  static <E> Polled<E> of(List<E> events) {
    return new Polled<>(events.toArray());
  }

  /** Returns whether there is none. */
  public boolean isEmpty() {
    return events.length == 0;
  }

  /** Returns how many there are. */
  public int size() {
    return events.length;
  }

  /** Returns one by its position. */
  @SuppressWarnings("unchecked") // They came from a list of them.
  public E get(int index) {
    return (E) events[Objects.checkIndex(index, events.length)];
  }

  @Override
  public Iterator<E> iterator() {
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < size();
      }

      @Override
      public E next() {
        if (!hasNext()) {
          throw new NoSuchElementException("There are no more events.");
        }
        return get(next++);
      }
    };
  }

  @Override
  public String toString() {
    return Arrays.toString(events);
  }
}
