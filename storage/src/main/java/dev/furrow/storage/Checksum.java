package dev.furrow.storage;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.furrow.archetype.Field;
import dev.furrow.storage.code.Support;
import java.lang.foreign.MemorySegment;

/** Hashes a world's state: no ids, addresses, capacities or empty tables. Not cryptographic. */
final class Checksum {
  private long hash;

  private Checksum() {}

  static long of(Storage storage) {
    Checksum sum = new Checksum();
    for (Table table : storage.tables().inStorageOrder()) {
      if (!table.chunks.isEmpty()) {
        sum.add(table);
      }
    }
    storage.index.forEachNextHandle(sum::add);
    sum.add(storage.index.living());
    return sum.hash;
  }

  private void add(Table table) {
    add(table.stores.length);
    for (Store store : table.stores) {
      add(store.type().name().length());
      store.type().name().chars().forEach(this::add);
    }
    add(table.chunks.size());
    for (TableChunk chunk : table.chunks) {
      add(chunk.count);
      for (int row = 0; row < chunk.count; row++) {
        add(chunk.handle(row));
      }
      for (Store store : table.valueStores) {
        for (Field field : store.layout().fields()) {
          add(store, field, chunk);
        }
      }
    }
  }

  private void add(Store store, Field field, TableChunk chunk) {
    MemorySegment block = Support.offHeap(store.block(chunk.id));
    long at = store.columnOffset(block, field);
    for (int row = 0; row < chunk.count; row++, at += field.width()) {
      // The ...ToBits methods give every NaN one pattern.
      add(
          switch (field.kind()) {
            case FLOAT -> Float.floatToIntBits(block.get(JAVA_FLOAT_UNALIGNED, at));
            case DOUBLE -> Double.doubleToLongBits(block.get(JAVA_DOUBLE_UNALIGNED, at));
            case LONG -> block.get(JAVA_LONG_UNALIGNED, at);
            case INT -> block.get(JAVA_INT_UNALIGNED, at);
            case SHORT, CHAR -> block.get(JAVA_SHORT_UNALIGNED, at);
            default -> block.get(JAVA_BYTE, at);
          });
    }
  }

  /** Each step is invertible, so a change to one value always changes the result. */
  private void add(long value) {
    long mixed = (hash + value + 0x6A09_E667_F3BC_C909L) * 0x9E37_79B9_7F4A_7C15L;
    mixed = (mixed ^ mixed >>> 32) * 0xD6E8_FEB8_6659_FD93L;
    hash = mixed ^ mixed >>> 29;
  }
}
