package dev.furrow.snapshot;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.util.Objects.requireNonNull;

import dev.furrow.Entity;
import dev.furrow.spi.image.ChunkImage;
import dev.furrow.spi.image.Piece;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes rows into hashes, one column at a time. */
final class RowHashes {
  private final Supplier<ItemWriter> writers;
  private final long[] words = new long[ChunkImage.MAX_ROWS];

  /** By enum, the hashes of its constants' names. */
  private final Map<Class<?>, long[]> names = new HashMap<>();

  RowHashes(Supplier<ItemWriter> writers) {
    this.writers = writers;
  }

  /**
   * Steps each hash by the fields of one row.
   *
   * @param piece null if the type has no fields
   * @param entities gives what a handle counts as
   */
  void takeIn(
      Form form,
      @Nullable Piece piece,
      long first,
      long[] hashes,
      int count,
      LongUnaryOperator entities) {
    for (Form.Leaf leaf : form.leaves) {
      Piece rows = requireNonNull(piece);
      Primitive primitive = leaf.primitive();
      if (primitive == null) {
        List<@Nullable Object> objects = new ArrayList<>(count);
        for (int row = 0; row < count; row++) {
          objects.add(rows.objects[form.referenceAt(leaf, first + row)]);
        }
        ObjectHashes.takeIn(objects, leaf.label(), hashes, writers.get(), entities);
      } else {
        read(
            primitive,
            rows.memory,
            leaf.offset(rows, first),
            rows.pitch > 0 ? primitive.width : rows.stride,
            count);
        normalise(leaf, count, entities);
        step(hashes, count);
      }
    }
  }

  private void read(Primitive primitive, MemorySegment memory, long at, int stride, int count) {
    if (primitive.width == Integer.BYTES && stride == Integer.BYTES) {
      for (int row = 0; row < count; row++) {
        words[row] = memory.get(JAVA_INT_UNALIGNED, at + (long) row * Integer.BYTES);
      }
    } else if (primitive.width == Long.BYTES && stride == Long.BYTES) {
      MemorySegment.copy(memory, JAVA_LONG_UNALIGNED, at, words, 0, count);
    } else {
      for (int row = 0; row < count; row++) {
        words[row] = primitive.get(memory, at + (long) row * stride);
      }
    }
  }

  /** Replaces the bits that may differ between equal worlds. */
  private void normalise(Form.Leaf leaf, int count, LongUnaryOperator entities) {
    if (leaf.type() == float.class) {
      for (int row = 0; row < count; row++) {
        words[row] = Float.floatToIntBits(Float.intBitsToFloat((int) words[row]));
      }
    } else if (leaf.type() == double.class) {
      for (int row = 0; row < count; row++) {
        words[row] = Double.doubleToLongBits(Double.longBitsToDouble(words[row]));
      }
    } else if (leaf.type() == Entity.class) {
      for (int row = 0; row < count; row++) {
        words[row] = entities.applyAsLong(words[row]);
      }
    } else if (leaf.type().isEnum()) {
      long[] byOrdinal =
          names.computeIfAbsent(
              leaf.type(),
              _ -> leaf.constants().stream().mapToLong(each -> Mix.text(each.name())).toArray());
      for (int row = 0; row < count; row++) {
        words[row] = byOrdinal[(int) words[row]];
      }
    }
  }

  private void step(long[] hashes, int count) {
    for (int row = 0; row < count; row++) {
      hashes[row] = Mix.step(hashes[row], words[row]);
    }
  }
}
