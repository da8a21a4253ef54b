package dev.furrow.query.view;

import dev.furrow.Column;
import dev.furrow.archetype.Field;
import dev.furrow.storage.Store;
import dev.furrow.storage.code.Support;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** One column of a {@link ChunkView}. There is a subclass for each primitive, so none is boxed. */
abstract class ColumnView {
  private final ChunkView chunk;
  private final Store store;
  private final boolean writable;
  private final MemorySegment block;
  private final long start;

  private ColumnView(ChunkView chunk, Store store, Field field) {
    this.chunk = chunk;
    this.store = store;
    this.writable = chunk.isWritable(store);
    this.block = chunk.block(store);
    this.start = store.columnOffset(block, field);
  }

  final MemorySegment reading() {
    return Support.offHeap(block);
  }

  final MemorySegment writing() {
    if (!writable) {
      throw DeclaredTypes.readOnly(store);
    }
    return reading();
  }

  final long offset(int row, int width) {
    return start + (long) chunk.checked(row) * width;
  }

  static final class Floats extends ColumnView implements Column.OfFloat {
    Floats(ChunkView chunk, Store store, Field field) {
      super(chunk, store, field);
    }

    @Override
    public float get(int row) {
      return reading().get(ValueLayout.JAVA_FLOAT_UNALIGNED, offset(row, 4));
    }

    @Override
    public void set(int row, float value) {
      writing().set(ValueLayout.JAVA_FLOAT_UNALIGNED, offset(row, 4), value);
    }
  }

  static final class Doubles extends ColumnView implements Column.OfDouble {
    Doubles(ChunkView chunk, Store store, Field field) {
      super(chunk, store, field);
    }

    @Override
    public double get(int row) {
      return reading().get(ValueLayout.JAVA_DOUBLE_UNALIGNED, offset(row, 8));
    }

    @Override
    public void set(int row, double value) {
      writing().set(ValueLayout.JAVA_DOUBLE_UNALIGNED, offset(row, 8), value);
    }
  }

  static final class Ints extends ColumnView implements Column.OfInt {
    Ints(ChunkView chunk, Store store, Field field) {
      super(chunk, store, field);
    }

    @Override
    public int get(int row) {
      return reading().get(ValueLayout.JAVA_INT_UNALIGNED, offset(row, 4));
    }

    @Override
    public void set(int row, int value) {
      writing().set(ValueLayout.JAVA_INT_UNALIGNED, offset(row, 4), value);
    }
  }

  static final class Longs extends ColumnView implements Column.OfLong {
    Longs(ChunkView chunk, Store store, Field field) {
      super(chunk, store, field);
    }

    @Override
    public long get(int row) {
      return reading().get(ValueLayout.JAVA_LONG_UNALIGNED, offset(row, 8));
    }

    @Override
    public void set(int row, long value) {
      writing().set(ValueLayout.JAVA_LONG_UNALIGNED, offset(row, 8), value);
    }
  }

  static final class Shorts extends ColumnView implements Column.OfShort {
    Shorts(ChunkView chunk, Store store, Field field) {
      super(chunk, store, field);
    }

    @Override
    public short get(int row) {
      return reading().get(ValueLayout.JAVA_SHORT_UNALIGNED, offset(row, 2));
    }

    @Override
    public void set(int row, short value) {
      writing().set(ValueLayout.JAVA_SHORT_UNALIGNED, offset(row, 2), value);
    }
  }

  static final class Chars extends ColumnView implements Column.OfChar {
    Chars(ChunkView chunk, Store store, Field field) {
      super(chunk, store, field);
    }

    @Override
    public char get(int row) {
      return reading().get(ValueLayout.JAVA_CHAR_UNALIGNED, offset(row, 2));
    }

    @Override
    public void set(int row, char value) {
      writing().set(ValueLayout.JAVA_CHAR_UNALIGNED, offset(row, 2), value);
    }
  }

  static final class Bytes extends ColumnView implements Column.OfByte {
    Bytes(ChunkView chunk, Store store, Field field) {
      super(chunk, store, field);
    }

    @Override
    public byte get(int row) {
      return reading().get(ValueLayout.JAVA_BYTE, offset(row, 1));
    }

    @Override
    public void set(int row, byte value) {
      writing().set(ValueLayout.JAVA_BYTE, offset(row, 1), value);
    }
  }

  static final class Booleans extends ColumnView implements Column.OfBoolean {
    Booleans(ChunkView chunk, Store store, Field field) {
      super(chunk, store, field);
    }

    @Override
    public boolean get(int row) {
      return reading().get(ValueLayout.JAVA_BOOLEAN, offset(row, 1));
    }

    @Override
    public void set(int row, boolean value) {
      writing().set(ValueLayout.JAVA_BOOLEAN, offset(row, 1), value);
    }
  }
}
