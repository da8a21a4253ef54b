package dev.furrow.storage;

import dev.furrow.Bundle;
import dev.furrow.Entities;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One call to spawn many entities. The first row of each run takes the usual path, which finds the
 * table and its memory; the bundle's own loop then fills the rest of that chunk.
 */
final class BulkSpawn {
  private final Storage storage;
  private final int count;
  private final IntFunction<? extends Bundle> source;
  private final HandleList handles;
  private final int indexSize;

  /** Whether the source was already called for the next index, and what it gave. */
  private boolean hasStray;

  private @Nullable Bundle stray;

  BulkSpawn(Storage storage, int count, IntFunction<? extends Bundle> source) {
    this.storage = storage;
    this.count = count;
    this.source = source;
    this.handles = new HandleList(count);
    this.indexSize = storage.index.size();
  }

  Entities run() {
    int indexCapacity = storage.index.capacity();
    storage.index.reserve(count);
    try {
      while (handles.size() < count) {
        spawnRun(handles.size());
      }
      return handles;
    } finally {
      if (handles.size() < count) {
        for (int i = handles.size() - 1; i >= 0; i--) {
          storage.rows().unspawn(handles.bits(i), indexSize);
        }
        storage.index.shrinkTo(indexCapacity);
      }
    }
  }

  /** Called by {@link Packer#fill}. */
  void putBack(@Nullable Object value) {
    hasStray = true;
    stray = (Bundle) value;
  }

  private void spawnRun(int next) {
    Bundle first = hasStray ? stray : source.apply(next);
    hasStray = false;
    if (first == null) {
      throw new NullPointerException(
          "The function gave null for index " + next + ". Return a component or a bundle.");
    }
    BundleType type = storage.catalog().typeOf(first);
    long handle = type.packer.spawn(storage.rows(), type, first);
    TableChunk chunk = storage.chunks.at(storage.index.locate(handle));
    int start = chunk.count - 1;
    try {
      int to = start + Math.min(chunk.capacity() - start, count - next);
      int end = type.packer.fill(type.stores, chunk.id, start + 1, to, source, next - start, this);
      storage.rows().adopt(chunk, end);
      handles.add(chunk, start, end);
    } finally {
      while (handles.size() == next && chunk.count > start) {
        storage.rows().unspawn(chunk.handle(chunk.count - 1), indexSize);
      }
    }
  }
}
