package dev.furrow.storage;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.LimitException;
import dev.furrow.Lookup;
import dev.furrow.archetype.Layout;
import dev.furrow.storage.memory.Block;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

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

  private final List<Block> copies = new ArrayList<>();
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
    try {
      written.forEach(table -> table.chunks.forEach(this::copy));
    } catch (LimitException e) {
      throw new LimitException(
          "A system that looks up and returns %s needs a copy of it. %s"
              .formatted(layout().name(), e.getMessage()));
    }
  }

  /** Gives back the memory of the copies. */
  public final void close() {
    open = false;
    alias(null);
    copies.forEach(store.storage.allocator::free);
    copies.clear();
  }

  private void copy(TableChunk chunk) {
    if (layout().hasBlock()) {
      copies.add(store.storage.allocator.allocate(blockBytes(layout(), chunk.capacity())));
      attach(chunk, copies.getLast());
      block(chunk.id).copyFrom(store.block(chunk.id));
    } else {
      attach(chunk, null);
    }
  }

  private void checkOpen() {
    if (!open) {
      throw new IllegalStateException(
          "This Lookup was kept after its system's call. Use it only inside the call; between ticks, call the World.");
    }
  }
}
