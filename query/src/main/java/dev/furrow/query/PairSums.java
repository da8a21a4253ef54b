package dev.furrow.query;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.storage.Amounts;
import dev.furrow.storage.Blocks;
import dev.furrow.storage.code.Support;
import java.lang.classfile.TypeKind;
import java.lang.foreign.MemorySegment;

/** Moves a tile's sums from its columns to the words that {@link Amounts} lands. */
final class PairSums {
  private PairSums() {}

  static void clear(Blocks sums, int rows) {
    MemorySegment block = sums.block(0);
    for (Field field : sums.layout().fields()) {
      block.asSlice(sums.columnOffset(block, field), (long) rows * field.width()).fill((byte) 0);
    }
  }

  /** Adds rows to those of a strip's entities, which repeat. */
  static void add(Blocks sums, int rows, long[] words, int start, int entities) {
    int stride = Amounts.strideOf(sums.layout());
    int word = start * stride + 1;
    for (Field field : sums.layout().fields()) {
      for (int row = 0; row < rows; row += entities) {
        add(sums, field, row, Math.min(row + entities, rows), words, word, stride);
      }
      word++;
    }
  }

  private static void add(
      Blocks sums, Field field, int from, int to, long[] words, int at, int stride) {
    MemorySegment block = Support.offHeap(sums.block(0));
    long column = sums.columnOffset(block, field);
    TypeKind kind = field.kind();
    int width = field.width();
    for (long row = from; row < to; row++, at += stride) {
      long bits =
          width == Long.BYTES
              ? block.get(JAVA_LONG_UNALIGNED, column + row * Long.BYTES)
              : width == Integer.BYTES
                  ? block.get(JAVA_INT_UNALIGNED, column + row * Integer.BYTES)
                  : sums.bits(block, field, (int) row);
      words[at] = plus(kind, words[at], bits);
    }
  }

  /** Adds each entity's second sum to its first. */
  static void merge(Layout layout, long[] first, long[] second, int entities) {
    int stride = Amounts.strideOf(layout);
    int word = 1;
    for (Field field : layout.fields()) {
      for (int at = word++; at < entities * stride; at += stride) {
        first[at] = plus(field.kind(), first[at], second[at]);
      }
    }
  }

  private static long plus(TypeKind kind, long a, long b) {
    if (kind == TypeKind.DOUBLE) {
      return Double.doubleToRawLongBits(Double.longBitsToDouble(a) + Double.longBitsToDouble(b));
    }
    return kind == TypeKind.FLOAT
        ? Float.floatToRawIntBits(Float.intBitsToFloat((int) a) + Float.intBitsToFloat((int) b))
        : a + b;
  }
}
