package dev.furrow.storage;

import dev.furrow.spi.StoredChunk;

/**
 * Where an entity's values are, packed in an {@code int}.
 *
 * <pre>
 * | 0 | chunk id: 21 bits | row: 10 bits |
 * </pre>
 */
final class Location {
  /** No row. Its chunk id is past that of every chunk. */
  static final int NOWHERE = -1;

  static final int ROW_BITS = StoredChunk.ROW_BITS;
  static final int MAX_CHUNKS = 1 << (Integer.SIZE - 1 - ROW_BITS);

  private Location() {}

  static int of(int chunk, int row) {
    return chunk << ROW_BITS | row;
  }

  static int chunk(int location) {
    return location >>> ROW_BITS;
  }

  static int row(int location) {
    return location & ((1 << ROW_BITS) - 1);
  }
}
