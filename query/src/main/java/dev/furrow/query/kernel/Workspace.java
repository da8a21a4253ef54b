package dev.furrow.query.kernel;

import dev.furrow.storage.TableChunk;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** What one thread needs to run loops. Only that thread may use it. */
public final class Workspace {
  static final long SCRATCH_PITCH = TableChunk.pitch(TableChunk.MAX_ROWS);

  /** A bit for each row that a lifted loop left to the user's method. All clear between loops. */
  final long[] escapes = new long[TableChunk.MAX_ROWS / Long.SIZE];

  MemorySegment scratch = MemorySegment.NULL;

  /** The row on which the user's method last threw, or -1. */
  int failedRow = -1;

  /** Returns the row of the latest failure, once; or -1 if it was not on a row. */
  public int takeFailedRow() {
    int row = failedRow;
    failedRow = -1;
    return row;
  }

  void reserveScratch(int columns) {
    long bytes = columns * SCRATCH_PITCH * Long.BYTES;
    if (scratch.byteSize() < bytes) {
      scratch = Arena.ofAuto().allocate(bytes, 64);
    }
  }

  /** Returns the first marked row at or after {@code row}, or a number past every row. */
  int nextEscape(int row) {
    int word = row >>> 6;
    long bits = word < escapes.length ? escapes[word] & (-1L << row) : 0;
    while (bits == 0) {
      if (++word >= escapes.length) {
        return TableChunk.MAX_ROWS;
      }
      bits = escapes[word];
    }
    return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
  }
}
