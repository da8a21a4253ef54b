package dev.furrow.logic;

import dev.furrow.spi.StoredChunk;

/**
 * Packs and unpacks {@linkplain StoredChunk#ROW_BITS locations}. A dead entity's chunk has no type.
 */
final class Locations {
  private Locations() {}

  static int of(int chunk, int row) {
    return chunk << StoredChunk.ROW_BITS | row;
  }

  static int chunk(int location) {
    return location >>> StoredChunk.ROW_BITS;
  }

  static int row(int location) {
    return location & ((1 << StoredChunk.ROW_BITS) - 1);
  }
}
