package dev.furrow.storage;

import dev.furrow.Component;
import dev.furrow.Components;
import dev.furrow.Entity;
import dev.furrow.archetype.ComponentType;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/**
 * The values of one type in one world, as records. {@link StoreCompiler} makes a subclass for each
 * record class.
 */
public abstract class Store extends Blocks implements Components<Component> {
  private final Storage storage;
  private final Gate gate;
  private final EntityIndex index;
  private final ComponentType type;

  Store(Storage storage, ComponentType type) {
    super(type.layout());
    this.storage = storage;
    this.gate = storage.gate();
    this.index = storage.index;
    this.type = type;
  }

  /** Builds the record in a row. */
  public abstract Component read(MemorySegment block, int row);

  /** Stores a record of this type, or refuses it before any field is written. */
  public abstract void write(MemorySegment block, int row, Component value);

  abstract void copy(MemorySegment from, int fromRow, MemorySegment to, int toRow);

  public final ComponentType type() {
    return type;
  }

  @Override
  public Component get(Entity entity) {
    gate.checkRead();
    int location = index.locate(Storage.bits(entity));
    MemorySegment block = blockAt(location);
    if (block == null) {
      throw storage.cannotGet(entity, layout());
    }
    Component value = read(block, Location.row(location));
    Reference.reachabilityFence(this);
    return value;
  }

  @Override
  public void set(Entity entity, Component value) {
    if (value == null || value.getClass() != layout().type()) {
      throw notOfThisType(value);
    }
    Gate.Lease lease = gate.enterToReplace();
    try {
      int location = index.locate(Storage.bits(entity));
      MemorySegment block = blockAt(location);
      if (block != null) {
        write(block, Location.row(location), value);
        stamp(Location.chunk(location), storage.clock());
        return;
      }
    } finally {
      lease.exit();
    }
    storage.set(entity, value);
  }

  @Override
  public final boolean has(Entity entity) {
    gate.checkRead();
    return blockAt(index.locate(Storage.bits(entity))) != null;
  }

  /** Returns a chunk's block, stamped as written. */
  public final MemorySegment writing(TableChunk chunk) {
    markWritten(chunk);
    return block(chunk.id);
  }

  public final void markWritten(TableChunk chunk) {
    stamp(chunk.id, storage.clock());
  }

  /**
   * Copies a row to its new location, if the chunk there has this type, and fills the gap with the
   * row at {@code filler}.
   */
  void move(int from, int to, int filler) {
    MemorySegment source = block(Location.chunk(from));
    MemorySegment target = blockAt(to);
    if (target != null) {
      copy(source, Location.row(from), target, Location.row(to));
    }
    if (filler != from) {
      MemorySegment last = block(Location.chunk(filler));
      copy(last, Location.row(filler), source, Location.row(from));
    }
  }

  private RuntimeException notOfThisType(@Nullable Component value) {
    String remedy = ". Pass a " + layout().name() + "; to take one away, call remove().";
    return value == null
        ? new NullPointerException("The value is null" + remedy)
        : new IllegalArgumentException("The value is a " + value.getClass().getName() + remedy);
  }
}
