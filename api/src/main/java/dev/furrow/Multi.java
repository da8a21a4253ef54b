package dev.furrow;

/**
 * One entity's list of a {@link MultiComponent}: a live view, from {@link World#multi} or as a
 * system's parameter. A system may change its own entity's list in parallel, and the view that it
 * was given expires when the call returns. A view is for one thread at a time.
 *
 * <p>An index outside the list throws {@link IndexOutOfBoundsException}.
 *
 * @param <T> the type of the values
 */
public interface Multi<T extends MultiComponent> extends Iterable<T> {
  /** Returns the number of values. */
  int size();

  /** Returns whether there are no values. */
  default boolean isEmpty() {
    return size() == 0;
  }

  /** Returns a copy of a value. */
  T get(int index);

  /** Replaces a value. */
  void set(int index, T value);

  /** Adds a value at the end. */
  default void add(T value) {
    add(size(), value);
  }

  /** Adds a value at an index, and moves the later ones along. */
  void add(int index, T value);

  /** Removes a value and returns it. The others keep their order. */
  T remove(int index);

  /** Removes every value. The entity keeps the component. */
  void clear();
}
