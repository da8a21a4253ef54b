package dev.furrow.storage;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Lookup;
import dev.furrow.archetype.Layout;
import dev.furrow.storage.memory.Block;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One system's {@link Lookup} of one type. It has blocks only while the system runs: the type's
 * own, or copies of those that the system writes. Any thread of that run may read it.
 */
public abstract class LookupView extends Blocks implements Lookup<Component> {
  /** What a lifted loop reads for an entity that has no value. */
  private static final MemorySegment ZEROS =
      Arena.ofAuto().allocate((long) Layout.MAX_FIELDS * Long.BYTES * TableChunk.ROW_MULTIPLE);

  private final Store store;
  private final EntityIndex index;

  /** By chunk id, the memory of the copies, which the next run uses again. */
  private @Nullable Block[] copies = {};

  private boolean open;

  LookupView(Store store) {
    super(store.layout());
    this.store = store;
    this.index = store.storage.index;
  }

  /** Returns a new view, or throws if the type has no single value. */
  public static LookupView of(Store store) {
    if (!store.layout().kind().isValue()) {
      throw store.noValue();
    }
    return StoreCompiler.newLookup(store);
  }

  abstract Component read(MemorySegment block, int location);

  @Override
  public Component get(Entity entity) {
    int location = index.locate(Storage.bits(entity));
    MemorySegment block = blockAt(location);
    if (block == null) {
      checkOpen();
      throw store.storage.lacks(entity.bits(), "look up %s of", layout());
    }
    return read(block, location);
  }

  @Override
  public final boolean has(Entity entity) {
    checkOpen();
    return locate(Storage.bits(entity)) >= 0;
  }

  /** Returns an entity's location, or -1 if it is dead or has no value. */
  public final int locate(long handle) {
    int location = index.locate(handle);
    return blockAt(location) != null ? location : Location.NOWHERE;
  }

  /**
   * Returns the block at what {@link #locate} returned; for -1, one whose first row can be read.
   */
  public final MemorySegment blockOrZeros(int location) {
    MemorySegment block = blockAt(location);
    return block != null ? block : ZEROS;
  }

  /**
   * Gives it blocks for one run.
   *
   * @param written the tables whose values must be read as they are now; empty to read them live
   */
  public final void open(List<Table> written) {
    open = true;
    if (written.isEmpty()) {
      alias(store);
      return;
    }
    aliasEach(store);
    @Nullable Block[] spare = copies;
    copies = new Block[spare.length];
    try {
      for (Table table : written) {
        table.chunks.forEach(chunk -> copy(chunk, spare));
      }
    } finally {
      free(spare);
    }
  }

  public final void close() {
    open = false;
    alias(null);
  }

  /** Gives back the memory of the copies. */
  public final void release() {
    free(copies);
  }

  private void copy(TableChunk chunk, @Nullable Block[] spare) {
    long bytes = blockBytes(layout(), chunk.capacity());
    Block block = chunk.id < spare.length ? spare[chunk.id] : null;
    if (block != null && block.holds(bytes)) {
      spare[chunk.id] = null;
    } else {
      block = bytes == 0 ? null : store.storage.allocator.allocate(bytes);
    }
    if (chunk.id >= copies.length) {
      copies = Arrays.copyOf(copies, chunk.id + 1 + chunk.id / 2);
    }
    copies[chunk.id] = block;
    attach(chunk, block);
    if (block != null) {
      block(chunk.id).copyFrom(store.block(chunk.id));
    }
  }

  private void free(@Nullable Block[] blocks) {
    for (int i = 0; i < blocks.length; i++) {
      Block block = blocks[i];
      if (block != null) {
        store.storage.allocator.free(block);
        blocks[i] = null;
      }
    }
  }

  private void checkOpen() {
    if (!open) {
      throw new IllegalStateException(
          "This Lookup was kept after its system's call. Use it only inside the call; between ticks, call the World.");
    }
  }
}
