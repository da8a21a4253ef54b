package dev.furrow.storage;

import static dev.furrow.storage.code.Support.offHeap;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;

/**
 * Moves the rows of wide components, in loops that are compiled once for all. Generated code for so
 * many fields would be no faster, and takes the JIT seconds for each type.
 */
final class WideMoves {
  private WideMoves() {}

  static void copy(Blocks type, int from, int to) {
    MemorySegment source = open(type, from);
    MemorySegment target = open(type, to);
    long sourcePitch = source.byteSize() / type.layout().rowBytes();
    long targetPitch = target.byteSize() / type.layout().rowBytes();
    for (int field = 0; field < type.widths.length; field++) {
      int width = type.widths[field];
      long start = type.offsets[field];
      copy(
          width,
          source,
          at(start * sourcePitch, width, from),
          target,
          at(start * targetPitch, width, to));
    }
  }

  /**
   * As in {@link Store#moveRun}, a column at a time for each stretch of rows from one chunk.
   *
   * @param to negative if the rows lose the type
   */
  static void run(Blocks type, int[] from, int count, int filler, int to) {
    MemorySegment last = open(type, filler);
    MemorySegment target = to < 0 ? last : open(type, to);
    for (int first = 0, end = 1; first < count; first = end++) {
      while (end < count && Location.chunk(from[end]) == Location.chunk(from[first])) {
        end++;
      }
      MemorySegment source = open(type, from[first]);
      for (int field = 0; field < type.widths.length; field++) {
        int width = type.widths[field];
        long column = (long) type.offsets[field] * TableChunk.pitch(TableChunk.MAX_ROWS);
        for (int i = first; i < end; i++) {
          long gap = at(column, width, from[i]);
          if (to >= 0) {
            copy(width, source, gap, target, at(column, width, to + i));
          }
          copy(width, last, at(column, width, filler - i), source, gap);
        }
      }
    }
  }

  private static MemorySegment open(Blocks type, int location) {
    return offHeap(type.block(Location.chunk(location)));
  }

  private static long at(long column, int width, int location) {
    return column + (long) Location.row(location) * width;
  }

  /** A reference has no width, and moves as a {@link RowState}. */
  private static void copy(
      int width, MemorySegment source, long from, MemorySegment target, long to) {
    switch (width) {
      case Integer.BYTES ->
          target.set(JAVA_INT_UNALIGNED, to, source.get(JAVA_INT_UNALIGNED, from));
      case Long.BYTES -> target.set(JAVA_LONG_UNALIGNED, to, source.get(JAVA_LONG_UNALIGNED, from));
      case Short.BYTES ->
          target.set(JAVA_SHORT_UNALIGNED, to, source.get(JAVA_SHORT_UNALIGNED, from));
      case Byte.BYTES -> target.set(JAVA_BYTE, to, source.get(JAVA_BYTE, from));
      default -> {}
    }
  }
}
