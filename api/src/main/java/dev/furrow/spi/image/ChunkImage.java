package dev.furrow.spi.image;

import static java.util.Objects.requireNonNull;

import dev.furrow.spi.StoredChunk;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/** Up to {@link #MAX_ROWS} entities of one table. Images may share one. */
public final class ChunkImage {
  /** The rows of a full chunk. */
  public static final int MAX_ROWS = 1 << StoredChunk.ROW_BITS;

  /** How many entities it has. */
  public int count;

  /** A long for each. */
  public @Nullable Piece handles;

  /** By the table's types: null for a tag or a link, and for a list, all rows' values in turn. */
  public @Nullable Piece[] values = {};

  /** By the same types: for a list, an int for each row. */
  public @Nullable Piece[] sizes = {};

  /** How many hold it. */
  public int users;

  /** Returns the bits of the entity in a row. */
  public long handle(int row) {
    return requireNonNull(handles).memory.getAtIndex(ValueLayout.JAVA_LONG, row);
  }
}
