package dev.furrow.spi;

/** Some entities of one {@link StoredTable}. */
public interface StoredChunk {
  /** A location is a chunk's id, shifted left by this, plus a row. */
  int ROW_BITS = 10;

  /** Returns a small number that no other chunk of the world has now. */
  int id();

  /** Returns the table that it is in now. */
  StoredTable table();

  /** Returns the number of rows. */
  int count();

  /** Returns the bits of the entity in a row. */
  long handle(int row);
}
