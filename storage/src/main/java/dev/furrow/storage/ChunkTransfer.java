package dev.furrow.storage;

import dev.furrow.LimitException;
import dev.furrow.storage.memory.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives all of a table's entities other types by handing its chunks to another table. No row moves
 * and no value is copied. The caller must hold the gate.
 */
final class ChunkTransfer {
  private final Storage storage;
  private final Table source;
  private final Table target;

  private ChunkTransfer(Storage storage, Table source, Table target) {
    this.storage = storage;
    this.source = source;
    this.target = target;
  }

  /**
   * Returns the chunks that went, whose new values the caller must store. A table has at most one
   * partly filled chunk, its last: so they go ahead of the target's, and if both tables have one,
   * the source keeps its own.
   */
  static List<TableChunk> move(Storage storage, Table source, Table target) {
    return new ChunkTransfer(storage, source, target).run();
  }

  private List<TableChunk> run() {
    int behind = isPartlyFilled(target.last) ? 1 : 0;
    List<TableChunk> leaving =
        source.chunks.subList(0, source.chunks.size() - (isPartlyFilled(source.last) ? behind : 0));
    List<TableChunk> moved = new ArrayList<>(leaving);
    List<Block[]> blocks = allocate(moved);
    for (int i = 0; i < moved.size(); i++) {
      relabel(moved.get(i), blocks.get(i));
    }
    leaving.clear();
    target.chunks.addAll(target.chunks.size() - behind, moved);
    for (Table table : List.of(source, target)) {
      table.last = table.chunks.isEmpty() ? null : table.chunks.getLast();
    }
    storage.chunks.transferred();
    return moved;
  }

  /** Returns each chunk's new blocks, or takes none at all. */
  private List<Block[]> allocate(List<TableChunk> chunks) {
    List<Store> gained = new ArrayList<>(Arrays.asList(target.valueStores));
    gained.removeIf(source::has);
    Store[] stores = gained.toArray(new Store[0]);
    List<Block[]> blocks = new ArrayList<>();
    try {
      for (TableChunk chunk : chunks) {
        blocks.add(storage.chunks.allocate(stores, chunk.capacity()));
      }
      return blocks;
    } catch (LimitException | OutOfMemoryError e) {
      blocks.stream().flatMap(Arrays::stream).forEach(storage.allocator::free);
      throw e;
    }
  }

  private void relabel(TableChunk chunk, Block[] gained) {
    RowState.dropAll(chunk, target);
    for (Store store : source.stores) {
      if (!target.has(store)) {
        store.detach(chunk);
        if (store.layout().hasBlock()) {
          storage.allocator.free(chunk.blocks[source.positionOf(store)]);
        }
      }
    }
    Block[] blocks = new Block[target.valueStores.length];
    int next = 0;
    int taken = 0;
    for (Store store : target.stores) {
      boolean isNew = !source.has(store);
      Block block = null;
      if (store.layout().hasBlock()) {
        block = isNew ? gained[taken++] : chunk.blocks[source.positionOf(store)];
        blocks[next++] = block;
      }
      if (isNew) {
        store.attach(chunk, block);
      }
    }
    chunk.table = target;
    chunk.blocks = blocks;
    chunk.stamps = new long[blocks.length];
    chunk.stamp = storage.clock();
    RowState.arrive(source, chunk, 0, chunk.count);
  }

  private static boolean isPartlyFilled(@Nullable TableChunk chunk) {
    return chunk != null && chunk.count < TableChunk.MAX_ROWS;
  }
}
