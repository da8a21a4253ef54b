package dev.furrow.storage;

import dev.furrow.Bundle;
import dev.furrow.Entities;
import dev.furrow.Entity;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One call to spawn many entities. The first row of each run takes the usual path, which finds the
 * table and its memory; the bundle's own loop then fills the rest of that chunk.
 */
final class BulkSpawn {
  private final Storage storage;
  private final IntFunction<? extends Bundle> source;
  private final long[] handles;
  private int spawned;

  /** Whether the source was already called for the next index, and what it gave. */
  private boolean hasStray;

  private @Nullable Bundle stray;

  BulkSpawn(Storage storage, int count, IntFunction<? extends Bundle> source) {
    this.storage = storage;
    this.source = source;
    storage.index.reserve(count);
    this.handles = EntityIndex.resized(new long[0], count);
  }

  Entities run(PackedValues scratch) {
    int indexSize = storage.index.size();
    try {
      while (spawned < handles.length) {
        spawnRun(scratch);
      }
      return new Handles(handles);
    } finally {
      if (spawned < handles.length) {
        while (spawned > 0) {
          storage.rows().unspawn(handles[--spawned], indexSize);
        }
      }
    }
  }

  /** Called by {@link Packer#fill}. */
  void putBack(@Nullable Object value) {
    hasStray = true;
    stray = (Bundle) value;
  }

  private void spawnRun(PackedValues scratch) {
    Bundle first = hasStray ? stray : source.apply(spawned);
    hasStray = false;
    if (first == null) {
      throw new NullPointerException(
          "The function gave null for index " + spawned + ". Return a component or a bundle.");
    }
    scratch.truncate(0);
    BundleType type = scratch.add(first);
    long handle = storage.rows().spawn(scratch, 0, scratch.size());
    handles[spawned++] = handle;

    TableChunk chunk = storage.chunks.at(storage.index.locate(handle));
    int from = chunk.count;
    int to = from + Math.min(chunk.capacity - from, handles.length - spawned);
    int end = type.packer.fill(source, spawned - from, type.stores, chunk, from, to, this);
    storage.rows().adopt(chunk, end, handles, spawned);
    spawned += end - from;
  }

  private static final class Handles implements Entities {
    private final long[] bits;

    Handles(long[] bits) {
      this.bits = bits;
    }

    @Override
    public int size() {
      return bits.length;
    }

    @Override
    public Entity get(int index) {
      return new Entity(bits[Objects.checkIndex(index, bits.length)]);
    }

    @Override
    public String toString() {
      return bits.length + " entities";
    }
  }
}
