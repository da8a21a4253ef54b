package dev.furrow.query;

import dev.furrow.Prefab;
import dev.furrow.archetype.Field;
import dev.furrow.storage.Store;
import dev.furrow.storage.TableChunk;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A term on a component's value.
 *
 * @param wanted an enum component's constant, or the prefab that a {@link SpawnedAs} must be
 */
record ValueTest(Store store, Object wanted) {
  /** Returns those of the rows, in one of a chunk's words, that pass. */
  @SuppressWarnings("EnumOrdinal") // Ordinals are what columns hold.
  long narrow(TableChunk chunk, int word, long rows) {
    MemorySegment block = store.block(chunk.id());
    Field field = store.layout().fields().getFirst();
    long passing = 0;
    if (wanted instanceof Enum<?> constant) {
      for (long left = rows; left != 0; left &= left - 1) {
        int row = word * Long.SIZE + Long.numberOfTrailingZeros(left);
        passing |= (store.bits(block, field, row) == constant.ordinal() ? 1L : 0L) << row;
      }
      return passing;
    }
    @Nullable Object[] prefabs = store.objects(chunk.id());
    Object last = null;
    boolean passes = false;
    for (long left = rows; left != 0; left &= left - 1) {
      int row = word * Long.SIZE + Long.numberOfTrailingZeros(left);
      if (prefabs[row] instanceof Prefab prefab && !prefab.equals(last)) {
        last = prefab;
        passes = prefab.isA((Prefab) wanted);
      }
      passing |= (passes ? 1L : 0L) << row;
    }
    return passing;
  }
}
