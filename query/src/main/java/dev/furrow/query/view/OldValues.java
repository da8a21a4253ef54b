package dev.furrow.query.view;

import dev.furrow.archetype.Field;
import dev.furrow.storage.RowBits;
import dev.furrow.storage.Store;
import dev.furrow.storage.TableChunk;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the columns that a {@code chunks} function may write and someone watches. Comparing
 * with it afterwards keeps every check out of the function's own loops.
 */
public final class OldValues {
  private final DeclaredTypes declared;
  private final List<Store> watched;
  private final TableChunk chunk;
  private final int first;
  private final int end;
  private final long[] values;

  private OldValues(
      DeclaredTypes declared, List<Store> watched, TableChunk chunk, int first, int end) {
    int fields = 0;
    for (Store store : watched) {
      fields += store.layout().fields().size();
    }
    this.declared = declared;
    this.watched = watched;
    this.chunk = chunk;
    this.first = first;
    this.end = end;
    this.values = new long[fields * (end - first)];
    walk(false);
  }

  /** Returns null if nothing that the function writes is watched. */
  public static @Nullable OldValues of(
      DeclaredTypes declared, TableChunk chunk, int first, int end) {
    List<Store> watched = declared.watched();
    return watched.isEmpty() ? null : new OldValues(declared, watched, chunk, first, end);
  }

  public boolean covers(Store store) {
    return watched.contains(store);
  }

  /** Marks the rows that differ, and takes a new copy. */
  public void markChanges() {
    walk(true);
  }

  private void walk(boolean comparing) {
    int at = 0;
    for (Store store : watched) {
      MemorySegment block = store.block(chunk.id());
      long[] changed = new long[RowBits.WORDS];
      for (Field field : store.layout().fields()) {
        for (int row = first; row < end && !field.isReference(); row++, at++) {
          long bits = store.bits(block, field, row);
          changed[row / Long.SIZE] |= (bits != values[at] ? 1L : 0L) << row;
          values[at] = bits;
        }
      }
      if (comparing) {
        store.markChanged(chunk, changed, 0, declared.ownWatch(store));
      }
    }
  }
}
