package dev.furrow.spi;

import java.util.List;

/** The entities that have one set of types. It lasts as long as its world. */
public interface StoredTable {
  /** Returns a small number that no other table of the world has. */
  int id();

  /** Returns its types, sorted by name. */
  List<StoredType> types();

  /** Returns the number of entities. */
  int size();

  /** Returns the number of chunks. */
  int chunkCount();

  /** Returns a chunk, by its position in storage order. */
  StoredChunk chunk(int position);
}
