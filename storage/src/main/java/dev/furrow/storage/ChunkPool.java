package dev.furrow.storage;

import static java.util.Objects.requireNonNull;

import dev.furrow.LimitException;
import dev.furrow.storage.memory.Block;
import dev.furrow.storage.memory.BlockAllocator;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Makes, grows and frees one world's chunks. A table's first chunk starts small and doubles.
 *
 * <p>An entity that goes back and forth would make and free a chunk each time, so the tables that
 * emptied a chunk most recently keep it as a spare.
 */
final class ChunkPool {
  static final long SPARE_BYTES = 1L << 20;

  /** Enough for entities to pass from table to table without garbage. */
  private static final int SLOT_ARRAYS = 16;

  private final BlockAllocator allocator;
  private final EntityIndex index;
  private final BitSet usedIds = new BitSet();
  private final Deque<Table> withSpares = new ArrayDeque<>();
  private final Deque<int[]> freeSlots = new ArrayDeque<>();
  private @Nullable TableChunk[] byId = new TableChunk[8];
  private long spareBytes;
  private long version;
  private long transfers;

  ChunkPool(BlockAllocator allocator, EntityIndex index) {
    this.allocator = allocator;
    this.index = index;
  }

  long version() {
    return version;
  }

  /** Notes that chunks have gone from one table to another. */
  void transferred() {
    version++;
    transfers++;
  }

  int idLimit() {
    return byId.length;
  }

  long transfers() {
    return transfers;
  }

  TableChunk at(int location) {
    return requireNonNull(byId[Location.chunk(location)]);
  }

  /** Returns the table's last chunk, with room for a row that the caller must then add. */
  TableChunk roomIn(Table table) {
    TableChunk last = table.last;
    return last != null && last.count < last.capacity() ? last : extend(table);
  }

  /** Takes the table's last chunk, now empty, out of it. */
  void retireLast(Table table) {
    version++;
    TableChunk chunk = table.chunks.removeLast();
    table.last = table.chunks.isEmpty() ? null : table.chunks.getLast();
    freeSpare(table);
    while (spareBytes > SPARE_BYTES) {
      freeOldestSpare();
    }
    table.spare = chunk;
    spareBytes += chunk.bytes();
    if (!table.queuedWithSpares) {
      table.queuedWithSpares = true;
      withSpares.addLast(table);
    }
  }

  /** Doubles the last chunk, or if it has its full size, adds one. */
  TableChunk extend(Table table) {
    version++;
    TableChunk chunk = table.last;
    if (chunk != null && chunk.capacity() < TableChunk.MAX_ROWS) {
      grow(chunk);
      return chunk;
    }
    chunk = table.spare;
    if (chunk != null) {
      table.spare = null;
      spareBytes -= chunk.bytes();
    } else {
      chunk = create(table, table.last == null ? TableChunk.ROW_MULTIPLE : TableChunk.MAX_ROWS);
    }
    table.chunks.add(chunk);
    table.last = chunk;
    return chunk;
  }

  private TableChunk create(Table table, int capacity) {
    int id = usedIds.nextClearBit(0);
    if (id >= Location.MAX_CHUNKS) {
      throw new LimitException(
          "A world holds at most %d chunks. Use fewer combinations of components."
              .formatted(Location.MAX_CHUNKS));
    }
    Block[] blocks = allocate(table.valueStores, capacity);
    TableChunk chunk = new TableChunk(id, table, index, newSlots(capacity), blocks);
    int next = 0;
    for (Store store : table.stores) {
      store.attach(chunk, store.layout().hasBlock() ? blocks[next++] : null);
    }
    if (id >= byId.length) {
      byId = Arrays.copyOf(byId, id * 2);
    }
    byId[id] = chunk;
    usedIds.set(id);
    return chunk;
  }

  private int[] newSlots(int capacity) {
    return capacity == TableChunk.MAX_ROWS && !freeSlots.isEmpty()
        ? freeSlots.pop()
        : new int[capacity];
  }

  private void grow(TableChunk chunk) {
    int[] slots = Arrays.copyOf(chunk.slots, chunk.capacity() * 2);
    Block[] blocks = allocate(chunk.table.valueStores, slots.length);
    chunk.slots = slots;
    for (int i = 0; i < blocks.length; i++) {
      chunk.table.valueStores[i].relocate(chunk, blocks[i]);
      allocator.free(chunk.blocks[i]);
    }
    chunk.blocks = blocks;
    for (Store store : chunk.table.stores) {
      if (!store.layout().hasBlock()) {
        store.attach(chunk, null);
      }
    }
  }

  /** Returns a block for each store, or takes none at all. */
  Block[] allocate(Store[] stores, int capacity) {
    Block[] blocks = new Block[stores.length];
    int taken = 0;
    try {
      for (; taken < blocks.length; taken++) {
        blocks[taken] = allocate(Blocks.blockBytes(stores[taken].layout(), capacity));
      }
      return blocks;
    } catch (LimitException | OutOfMemoryError e) {
      Arrays.stream(blocks, 0, taken).forEach(allocator::free);
      throw e;
    }
  }

  private Block allocate(long bytes) {
    while (true) {
      try {
        return allocator.allocate(bytes);
      } catch (LimitException e) {
        if (withSpares.isEmpty()) {
          throw e;
        }
        freeOldestSpare();
      }
    }
  }

  private void freeOldestSpare() {
    Table table = withSpares.removeFirst();
    table.queuedWithSpares = false;
    freeSpare(table);
  }

  private void freeSpare(Table table) {
    TableChunk chunk = table.spare;
    if (chunk == null) {
      return;
    }
    table.spare = null;
    spareBytes -= chunk.bytes();
    if (chunk.capacity() == TableChunk.MAX_ROWS && freeSlots.size() < SLOT_ARRAYS) {
      freeSlots.push(chunk.slots);
    }
    for (Store store : table.stores) {
      store.detach(chunk);
    }
    for (Block block : chunk.blocks) {
      allocator.free(block);
    }
    byId[chunk.id] = null;
    usedIds.clear(chunk.id);
  }
}
