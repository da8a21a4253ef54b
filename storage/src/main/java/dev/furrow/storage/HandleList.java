package dev.furrow.storage;

import dev.furrow.Entities;
import dev.furrow.Entity;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Some handles, such as those of one bulk spawn. New slots, and slots that were freed in order,
 * give evenly spaced handles, so it takes no memory until one breaks that pattern.
 */
public final class HandleList implements Entities {
  private final int capacity;
  private int size;
  private long first;
  private long step;
  private long @Nullable [] listed;

  HandleList(int capacity) {
    this.capacity = capacity;
  }

  /** Wraps the first handles of an array, which must not change afterwards. */
  public static HandleList of(long[] handles, int size) {
    HandleList list = new HandleList(size);
    list.listed = handles;
    list.size = size;
    return list;
  }

  /** Adds the entities in a range of a chunk's rows: all of them, or if it throws, none. */
  void add(TableChunk chunk, int from, int to) {
    int count = size;
    int row = from;
    for (; count < 2 && row < to; row++, count++) {
      first = count == 0 ? chunk.handle(row) : first;
      step = chunk.handle(row) - first;
    }
    long[] bits = listed;
    if (bits == null) {
      for (long next = first + step * count; row < to && chunk.handle(row) == next; next += step) {
        row++;
        count++;
      }
      bits = row < to ? list(count) : null;
    }
    for (; bits != null && row < to; row++) {
      bits[count++] = chunk.handle(row);
    }
    size = count;
  }

  public long bits(int index) {
    return listed != null ? listed[index] : first + step * index;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Entity get(int index) {
    return new Entity(bits(Objects.checkIndex(index, size)));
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
        return new Entity(bits(next++));
      }
    };
  }

  @Override
  public String toString() {
    return size + " entities";
  }

  private long[] list(int count) {
    long[] bits = EntityIndex.resized(new long[0], capacity);
    for (int i = 0; i < count; i++) {
      bits[i] = bits(i);
    }
    listed = bits;
    return bits;
  }
}
