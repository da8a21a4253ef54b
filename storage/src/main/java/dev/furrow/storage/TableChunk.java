package dev.furrow.storage;

import dev.furrow.spi.StoredChunk;
import dev.furrow.storage.memory.Block;

/**
 * Up to {@link #MAX_ROWS} entities of one table. It holds the slot of each row's entity; the values
 * are in one block for each component, which each {@link Store} finds by this chunk's id.
 *
 * <p>Rows past the count hold junk, which loops may read and write up to the next multiple of
 * {@link #ROW_MULTIPLE}. So a vector loop needs no tail.
 */
public final class TableChunk implements StoredChunk {
  public static final int MAX_ROWS = 1 << Location.ROW_BITS;
  public static final int ROW_MULTIPLE = 16;

  final int id;
  Table table;
  private final EntityIndex index;
  int count;

  /** The memory of each of the table's value stores, and the clock when a system last wrote it. */
  Block[] blocks;

  long[] stamps;

  /** The clock when its rows last may have changed, which counts as a write to every block. */
  long stamp;

  /** The clock when one entity's value was last replaced, which does too. */
  long valueStamp;

  /** The slot of each row's entity. Its length is the capacity. */
  int[] slots;

  TableChunk(int id, Table table, EntityIndex index, int[] slots, Block[] blocks) {
    this.blocks = blocks;
    this.stamps = new long[blocks.length];
    this.id = id;
    this.table = table;
    this.index = index;
    this.slots = slots;
  }

  /** Returns the rows that a column takes. The extra keeps long columns off one 4 KiB alias. */
  public static int pitch(int capacity) {
    return capacity < 256 ? capacity : capacity + ROW_MULTIPLE;
  }

  @Override
  public int id() {
    return id;
  }

  /** Returns where a row is, in a form that other chunks' rows share. */
  public int location(int row) {
    return Location.of(id, row);
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public int count() {
    return count;
  }

  @Override
  public long handle(int row) {
    return index.handle(slots[row]);
  }

  /** Brings the handles of a range into the cache. Keep the result, or the JIT drops the loads. */
  public int preloadHandles(int from, int to) {
    long sum = 0;
    for (int row = from; row < to; row++) {
      sum += handle(row);
    }
    return Long.hashCode(sum);
  }

  public int capacity() {
    return slots.length;
  }

  long bytes() {
    return (long) capacity() * table.rowBytes;
  }

  /**
   * Brings what a write to it must look at into the cache. Keep the result, or the JIT drops the
   * loads.
   */
  public int preloadStamps() {
    return slots.length + stamps.length + table.valueStores.length;
  }
}
