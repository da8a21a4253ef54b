package dev.furrow.query.kernel;

import dev.furrow.storage.Store;
import dev.furrow.storage.TableChunk;
import dev.furrow.storage.Watch;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Stands among a function's arguments for a parameter that is neither shared by all rows nor in the
 * row's own columns: a parent's component, or a list.
 *
 * @param own the system's own watch on the type
 */
public record RowSource(Store store, boolean includeDisabled, @Nullable Watch own) {
  boolean has(int location) {
    return store.presentAt(location, includeDisabled) != null;
  }

  /** Returns the block at a location, or an empty one. */
  MemorySegment block(int location) {
    MemorySegment block = store.presentAt(location, true);
    return block != null ? block : MemorySegment.NULL;
  }

  /** Returns the bits that two locations must share for the other methods to treat them alike. */
  int decidingBits() {
    return store.disabled() == null ? -TableChunk.MAX_ROWS : -1;
  }

  @Nullable Object[] objects(int location) {
    return store.objectsAt(location);
  }

  @Nullable Object list(TableChunk chunk, int row) {
    return has(chunk.location(row)) ? store.asLists().grant(chunk, row, own) : null;
  }
}
