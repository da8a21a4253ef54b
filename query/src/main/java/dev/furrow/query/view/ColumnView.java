package dev.furrow.query.view;

import dev.furrow.Column;
import dev.furrow.archetype.Field;
import dev.furrow.storage.Store;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** One column of a {@link ChunkView}. There is a subclass for each primitive, so none is boxed. */
abstract class ColumnView {
  private final ChunkView chunk;
  private final Store store;
  private final boolean writable;

  /** Not a segment: the JIT stops inlining a loop after about eight accesses to those. */
  private final ByteBuffer values;

  private ColumnView(ChunkView chunk, Store store, Field field) {
    this.chunk = chunk;
    this.store = store;
    this.writable = chunk.isWritable(store);
    MemorySegment block = chunk.block(store);
    MemorySegment column =
        block.asSlice(store.columnOffset(block, field) + (long) chunk.first() * field.width());
    this.values = column.asByteBuffer().order(ByteOrder.nativeOrder());
  }

  final ByteBuffer reading() {
    return values;
  }

  final ByteBuffer writing() {
    if (!writable) {
      throw DeclaredTypes.readOnly(store);
    }
    return reading();
  }

  final int offset(int row, int width) {
    return chunk.checked(row) * width;
  }

  static final class Floats extends ColumnView implements Column.OfFloat {
    Floats(ChunkView chunk, Store store, Field field) {
      super(chunk, store, field);
    }

    @Override
    public float get(int row) {
      return reading().getFloat(offset(row, 4));
    }

    @Override
    public void set(int row, float value) {
      writing().putFloat(offset(row, 4), value);
    }
  }

  static final class Doubles extends ColumnView implements Column.OfDouble {
    Doubles(ChunkView chunk, Store store, Field field) {
      super(chunk, store, field);
    }

    @Override
    public double get(int row) {
      return reading().getDouble(offset(row, 8));
    }

    @Override
    public void set(int row, double value) {
      writing().putDouble(offset(row, 8), value);
    }
  }

  static final class Ints extends ColumnView implements Column.OfInt {
    Ints(ChunkView chunk, Store store, Field field) {
      super(chunk, store, field);
    }

    @Override
    public int get(int row) {
      return reading().getInt(offset(row, 4));
    }

    @Override
    public void set(int row, int value) {
      writing().putInt(offset(row, 4), value);
    }
  }

  static final class Longs extends ColumnView implements Column.OfLong {
    Longs(ChunkView chunk, Store store, Field field) {
      super(chunk, store, field);
    }

    @Override
    public long get(int row) {
      return reading().getLong(offset(row, 8));
    }

    @Override
    public void set(int row, long value) {
      writing().putLong(offset(row, 8), value);
    }
  }

  static final class Shorts extends ColumnView implements Column.OfShort {
    Shorts(ChunkView chunk, Store store, Field field) {
      super(chunk, store, field);
    }

    @Override
    public short get(int row) {
      return reading().getShort(offset(row, 2));
    }

    @Override
    public void set(int row, short value) {
      writing().putShort(offset(row, 2), value);
    }
  }

  static final class Chars extends ColumnView implements Column.OfChar {
    Chars(ChunkView chunk, Store store, Field field) {
      super(chunk, store, field);
    }

    @Override
    public char get(int row) {
      return reading().getChar(offset(row, 2));
    }

    @Override
    public void set(int row, char value) {
      writing().putChar(offset(row, 2), value);
    }
  }

  static final class Bytes extends ColumnView implements Column.OfByte {
    Bytes(ChunkView chunk, Store store, Field field) {
      super(chunk, store, field);
    }

    @Override
    public byte get(int row) {
      return reading().get(offset(row, 1));
    }

    @Override
    public void set(int row, byte value) {
      writing().put(offset(row, 1), value);
    }
  }

  static final class Booleans extends ColumnView implements Column.OfBoolean {
    Booleans(ChunkView chunk, Store store, Field field) {
      super(chunk, store, field);
    }

    @Override
    public boolean get(int row) {
      return reading().get(offset(row, 1)) != 0;
    }

    @Override
    public void set(int row, boolean value) {
      writing().put(offset(row, 1), (byte) (value ? 1 : 0));
    }
  }
}
