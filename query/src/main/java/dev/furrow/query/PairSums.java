package dev.furrow.query;

import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.storage.Amounts;
import dev.furrow.storage.Blocks;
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
    MemorySegment block = sums.block(0);
    int stride = Amounts.strideOf(sums.layout());
    int word = 1;
    for (Field field : sums.layout().fields()) {
      for (int row = 0, entity = 0;
          row < rows;
          row++, entity = entity + 1 < entities ? entity + 1 : 0) {
        int at = (start + entity) * stride + word;
        words[at] = plus(field.kind(), words[at], sums.bits(block, field, row));
      }
      word++;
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
    return switch (kind) {
      case FLOAT ->
          Float.floatToRawIntBits(Float.intBitsToFloat((int) a) + Float.intBitsToFloat((int) b));
      case DOUBLE ->
          Double.doubleToRawLongBits(Double.longBitsToDouble(a) + Double.longBitsToDouble(b));
      default -> a + b;
    };
  }
}
