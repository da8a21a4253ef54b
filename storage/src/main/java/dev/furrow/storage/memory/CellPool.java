package dev.furrow.storage.memory;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/**
 * Small pieces of memory, in sizes that are powers of two, cut from pages of one size each. A page
 * goes back when its last cell does. Any thread may call it, while the world's own thread makes no
 * other use of the allocator.
 *
 * <pre>
 * place: | page: 32 bits | offset: 32 bits |
 * </pre>
 */
public final class CellPool {
  /** The place of no cell. */
  public static final long NONE = 0;

  public static final int MAX_BYTES = 1 << 30;

  private static final int MIN_BYTES = 16;
  private static final int PAGE_BYTES = 16 << 10;

  private static final class Page {
    final int id;
    final Block block;
    final MemorySegment memory;
    final int cellBytes;
    final BitSet used = new BitSet();
    int count;

    Page(int id, Block block, int bytes, int cellBytes) {
      this.id = id;
      this.block = block;
      this.memory = block.segment(bytes);
      this.cellBytes = cellBytes;
    }

    boolean isFull() {
      return count == memory.byteSize() / cellBytes;
    }
  }

  private final BlockAllocator allocator;
  private final BitSet usedIds = new BitSet();

  /** By the logarithm of their cells' size. */
  private final Map<Integer, SequencedSet<Page>> withRoom = new HashMap<>();

  /** Read with no lock: a thread asks only for a page in which it holds a cell. */
  private volatile @Nullable Page[] pages = new Page[8];

  public CellPool(BlockAllocator allocator) {
    this.allocator = allocator;
  }

  public static long offset(long place) {
    return (int) place;
  }

  public MemorySegment memory(long place) {
    return page(place).memory;
  }

  /** Returns the size of a cell, which is 0 for {@link #NONE}. */
  public int capacity(long place) {
    return place == NONE ? 0 : page(place).cellBytes;
  }

  /** Returns the place of a cell of at least this size. */
  public long allocate(int bytes) {
    int cellBytes = Math.max(MIN_BYTES, Integer.highestOneBit(bytes - 1) * 2);
    synchronized (allocator) {
      SequencedSet<Page> open = withRoom(cellBytes);
      if (open.isEmpty()) {
        open.add(newPage(cellBytes));
      }
      Page page = open.getLast();
      int cell = page.used.nextClearBit(0);
      page.used.set(cell);
      page.count++;
      if (page.isFull()) {
        open.remove(page);
      }
      return (long) page.id << 32 | (long) cell * cellBytes;
    }
  }

  /** Does nothing for {@link #NONE}. */
  public void free(long place) {
    if (place == NONE) {
      return;
    }
    synchronized (allocator) {
      Page page = page(place);
      if (page.isFull()) {
        withRoom(page.cellBytes).add(page);
      }
      page.used.clear((int) place / page.cellBytes);
      if (--page.count == 0) {
        withRoom(page.cellBytes).remove(page);
        pages[page.id] = null;
        usedIds.clear(page.id);
        allocator.free(page.block);
      }
    }
  }

  public int cellsInUse() {
    return usedIds.stream().map(id -> requireNonNull(pages[id]).count).sum();
  }

  /** Returns the size of all the pages. */
  public long bytes() {
    return usedIds.stream().mapToLong(id -> requireNonNull(pages[id]).memory.byteSize()).sum();
  }

  private SequencedSet<Page> withRoom(int cellBytes) {
    return withRoom.computeIfAbsent(
        Integer.numberOfTrailingZeros(cellBytes), _ -> new LinkedHashSet<>());
  }

  private Page page(long place) {
    return requireNonNull(pages[(int) (place >>> 32)]);
  }

  private Page newPage(int cellBytes) {
    int bytes = Math.max(PAGE_BYTES, cellBytes);
    Page page = new Page(usedIds.nextClearBit(1), allocator.allocate(bytes), bytes, cellBytes);
    @Nullable Page[] byId = page.id < pages.length ? pages : Arrays.copyOf(pages, page.id * 2);
    byId[page.id] = page;
    pages = byId;
    usedIds.set(page.id);
    return page;
  }
}
