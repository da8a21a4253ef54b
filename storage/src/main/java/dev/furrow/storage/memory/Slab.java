package dev.furrow.storage.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;

/**
 * One allocation from the operating system. Any thread may take and release slabs.
 *
 * <p>Zeroing fresh memory and closing a shared arena are both slow, so the slabs released last wait
 * in a bounded cache that all worlds share. A slab from there holds old bytes.
 */
record Slab(Arena arena, MemorySegment memory) {
  static final long CACHE_BYTES = 64L << 20;

  private static final Deque<Slab> CACHE = new ArrayDeque<>();
  private static long cachedBytes;

  @SuppressWarnings("MustBeClosedChecker") // release() closes it.
  static Slab take(long bytes) {
    synchronized (CACHE) {
      for (Iterator<Slab> slabs = CACHE.descendingIterator(); slabs.hasNext(); ) {
        Slab slab = slabs.next();
        if (slab.bytes() == bytes) {
          slabs.remove();
          cachedBytes -= bytes;
          return slab;
        }
      }
    }
    Arena arena = Arena.ofShared();
    return new Slab(arena, arena.allocate(bytes, BlockAllocator.ALIGNMENT));
  }

  long bytes() {
    return memory.byteSize();
  }

  void release() {
    synchronized (CACHE) {
      CACHE.addLast(this);
      cachedBytes += bytes();
      while (cachedBytes > CACHE_BYTES) {
        Slab oldest = CACHE.removeFirst();
        cachedBytes -= oldest.bytes();
        oldest.arena.close();
      }
    }
  }
}
