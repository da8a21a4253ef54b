package dev.furrow.storage;

import dev.furrow.storage.memory.BlockAllocator;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks that a storage's structures agree with one another. Tests call it after every step. */
public final class Invariants {
  private final Storage storage;
  private final List<MemorySegment> blocks = new ArrayList<>();
  private final BitSet slots = new BitSet();
  private final Map<ListColumn, Integer> listsHeld = new HashMap<>();
  private int linksHeld;

  private Invariants(Storage storage) {
    this.storage = storage;
  }

  /** Throws an {@link AssertionError} that names the first invariant that does not hold. */
  public static void check(Storage storage) {
    storage.settle();
    Invariants invariants = new Invariants(storage);
    storage.tables().inStorageOrder().forEach(invariants::checkTable);
    invariants.checkIndex();
    invariants.checkMemory();
  }

  private void checkTable(Table table) {
    require(table.last == (table.chunks.isEmpty() ? null : table.chunks.getLast()), "last chunk");
    for (TableChunk chunk : table.chunks) {
      require(chunk.count > 0 && chunk.count <= chunk.capacity(), "rows within capacity");
      require(chunk == table.last || chunk.count == TableChunk.MAX_ROWS, "full before the last");
      checkBlocks(table, chunk);
      for (int row = 0; row < chunk.count; row++) {
        int location = storage.index.locate(chunk.handle(row));
        require(location == Location.of(chunk.id, row), "index points at the row");
        slots.set(chunk.slots[row]);
        checkLinks(table, chunk.slots[row]);
      }
    }
    if (table.spare != null) {
      require(table.spare.count == 0 && table.queuedWithSpares, "spare is empty and queued");
      checkBlocks(table, table.spare);
    }
  }

  private void checkBlocks(Table table, TableChunk chunk) {
    require(chunk.table == table, "chunk knows its table");
    require(storage.chunks.at(Location.of(chunk.id, 0)) == chunk, "chunk is found by its id");
    require(chunk.capacity() % TableChunk.ROW_MULTIPLE == 0, "room for whole vectors");
    for (RowState state : table.states) {
      require(state.isIn(table), "state belongs to the table");
      for (int row = chunk.count; row < chunk.capacity(); row++) {
        require(state.isClean(chunk.location(row)), "unused row holds nothing");
      }
    }
    for (Store store : table.stores) {
      if (store.lists != null) {
        listsHeld.merge(store.lists, store.lists.cellsIn(chunk), Integer::sum);
      }
      for (Class<?> required : store.requires) {
        require(chunk.count == 0 || table.has(storage.catalog().store(required)), "required type");
      }
    }
    for (Store store : table.valueStores) {
      MemorySegment block = store.block(chunk.id);
      require(
          block.byteSize() == Blocks.blockBytes(store.layout(), chunk.capacity()),
          "block fits the capacity");
      for (var field : store.layout().withoutReferences().fields()) {
        long address = block.address() + store.columnOffset(block, field);
        require(address % (field.width() * 8L) == 0, "aligned column");
      }
      blocks.add(block);
    }
  }

  private void checkLinks(Table table, int slot) {
    for (LinkType links : storage.catalog().linkTypes()) {
      LinkGraph graph = links.graph;
      int edge = graph.first(LinkGraph.OUT, slot);
      require(table.has(links.store) == (edge != 0), "tag on just the sources");
      for (; edge != 0; edge = graph.next(LinkGraph.OUT, edge)) {
        require(graph.find(slot, graph.target(edge)) == edge, "link is found by its ends");
        require(
            storage.index.locate(storage.index.handle(graph.target(edge))) >= 0, "target lives");
        linksHeld++;
      }
    }
  }

  private void checkIndex() {
    int links = Arrays.stream(storage.catalog().linkTypes()).mapToInt(t -> t.graph.size()).sum();
    require(links == linksHeld, "every link has a living source");
    require(slots.cardinality() == storage.index.living(), "one row for each living entity");
    storage.index.forEachNextHandle(handle -> {
      require(!slots.get((int) handle), "free slot is unused and listed once");
      require(storage.index.locate(handle) < 0, "free slot is dead");
      slots.set((int) handle);
    });
  }

  private void checkMemory() {
    blocks.sort(Comparator.comparingLong(MemorySegment::address));
    long used = 0;
    long end = Long.MIN_VALUE;
    for (MemorySegment block : blocks) {
      require(block.address() >= end && block.scope().isAlive(), "blocks are apart and live");
      end = block.address() + block.byteSize();
      used += BlockAllocator.blockBytes(block.byteSize());
    }
    for (var held : listsHeld.entrySet()) {
      require(held.getKey().pool.cellsInUse() == held.getValue(), "every list belongs to a row");
      used += held.getKey().pool.bytes();
    }
    require(used == storage.allocator.usedBytes(), "every block belongs to a chunk");
  }

  private static void require(boolean holds, String invariant) {
    if (!holds) {
      throw new AssertionError("Storage invariant broken: " + invariant);
    }
  }
}
