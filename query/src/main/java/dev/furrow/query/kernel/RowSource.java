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
  /** Returns the block at a location, or null if the component counts as absent there. */
  @Nullable MemorySegment block(int location) {
    return store.presentAt(location, includeDisabled);
  }

  @Nullable Object[] objects(int location) {
    return store.objectsAt(location);
  }

  @Nullable Object list(TableChunk chunk, int row) {
    return block(chunk.location(row)) == null ? null : store.asLists().grant(chunk, row, own);
  }
}
