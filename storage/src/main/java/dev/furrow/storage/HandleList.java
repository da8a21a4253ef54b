package dev.furrow.storage;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Entities;
import org.jspecify.annotations.Nullable;

/**
 * Collects the handles of one bulk spawn. New slots, and slots that were freed in order, give
 * evenly spaced handles, so it takes no memory until one breaks that pattern.
 */
final class HandleList {
  private int capacity;
  private int size;
  private long first;
  private long step;
  private long @Nullable [] listed;

  HandleList(int capacity) {
    this.capacity = capacity;
  }

  /** Makes room for so many in all. */
  void reserve(int count) {
    capacity = Math.max(capacity, count);
    if (listed != null && listed.length < count) {
      listed = EntityIndex.resized(listed, Math.max(count, listed.length + listed.length / 2));
    }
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

  long bits(int index) {
    return listed != null ? listed[index] : first + step * index;
  }

  int size() {
    return size;
  }

  Entities toEntities() {
    return listed != null ? INTERNALS.listed(listed, size) : INTERNALS.spaced(first, step, size);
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
