package dev.furrow.spi.image;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Rows of one type, in memory that a {@link Shelf} owns. Images may share one. */
public final class Piece {
  /** The fields that are not references. It may be longer than they need. */
  public final MemorySegment memory;

  /** The shelf's own record of the memory. */
  public final @Nullable Object block;

  /** The references, row after row. It may be longer than they need. */
  public @Nullable Object[] objects = {};

  /** How many rows there are. */
  public long count;

  /** The rows that each column has room for; or 0, if each row's fields are side by side. */
  public int pitch;

  /** If they are, the bytes from one row to the next. */
  public int stride;

  /** How many hold it. */
  public int users;

  /** For the shelf. */
  public Piece(MemorySegment memory, @Nullable Object block) {
    this.memory = memory;
    this.block = block;
  }

  /** Returns where a field of a row is, given its {@linkplain Columns#places place} and width. */
  public long offset(int place, int width, long row) {
    return pitch > 0 ? (long) pitch * place + row * width : row * stride + place;
  }
}
