package dev.furrow;

import java.util.Collection;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list of handles. Those that are evenly spaced, as a bulk spawn's often are, take no
 * memory.
 */
public final class Entities implements Iterable<Entity> {
  private final long @Nullable [] listed;
  private final long first;
  private final long step;
  private final int size;

  private Entities(long @Nullable [] listed, long first, long step, int size) {
    this.listed = listed;
    this.first = first;
    this.step = step;
    this.size = size;
  }

  /** Wraps the first bits of an array, which must not change afterwards. */
  static Entities wrap(long[] bits, int size) {
    return new Entities(bits, 0, 0, Objects.checkIndex(size, bits.length + 1));
  }

  /** Returns handles whose bits are evenly spaced. */
  static Entities spaced(long first, long step, int size) {
    return new Entities(null, first, step, Objects.checkIndex(size, Integer.MAX_VALUE));
  }

  /** Returns a copy of some handles, in their order. */
  public static Entities copyOf(Collection<Entity> entities) {
    long[] bits = entities.stream().mapToLong(Entity::bits).toArray();
    return wrap(bits, bits.length);
  }

  /** Returns the number of handles. */
  public int size() {
    return size;
  }

  /**
   * Returns the handle at an index.
   *
   * @throws IndexOutOfBoundsException unless {@code 0 <= index < size()}
   */
  public Entity get(int index) {
    Objects.checkIndex(index, size);
    return new Entity(listed != null ? listed[index] : first + step * index);
  }

  /** Returns the handles as a stream. */
  public Stream<Entity> stream() {
    return IntStream.range(0, size).mapToObj(this::get);
  }

  @Override
  public Iterator<Entity> iterator() {
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < size;
      }

      @Override
      public Entity next() {
        if (!hasNext()) {
          throw new NoSuchElementException("There are only " + size + " entities.");
        }
        return get(next++);
      }
    };
  }

  @Override
  public String toString() {
    return size + " entities";
  }
}
