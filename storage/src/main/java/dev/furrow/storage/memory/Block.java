package dev.furrow.storage.memory;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A stretch of a slab, linked to its neighbours so that free ones can merge. */
public final class Block implements Comparable<Block> {
  final Slab slab;
  final long address;
  long bytes;
  boolean free;
  @Nullable Block before;
  @Nullable Block after;

  Block(Slab slab, long address, long bytes) {
    this.slab = slab;
    this.address = address;
    this.bytes = bytes;
  }

  /** Orders free blocks for a best fit, low addresses first. */
  @Override
  public int compareTo(Block other) {
    return bytes == other.bytes
        ? Long.compare(address, other.address)
        : Long.compare(bytes, other.bytes);
  }

  /** Returns the first {@code length} bytes. */
  public MemorySegment segment(long length) {
    return slab.memory().asSlice(address - slab.memory().address(), length);
  }
}
