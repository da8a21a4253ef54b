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
  private boolean contended;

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

  /**
   * Copies a row to its new location, if the chunk there has this type, and fills the gap with the
   * row at {@code filler}.
   */
  abstract void move(int from, int to, int filler);

  /**
   * Moves each of the first locations in turn, among full-size chunks; {@code to} counts up and
   * {@code filler} down.
   */
  abstract void moveRun(int[] from, int count, int filler, int to);

  /** Does the same for rows that lose this type. */
  abstract void fillRun(int[] from, int count, int filler);

  public final ComponentType type() {
    return type;
  }

  @Override
  public Component get(Entity entity) {
    if (!gate.isIdle()) {
      checkReadInTick();
    }
    long handle = Storage.bits(entity);
    int location = index.locate(handle);
    MemorySegment block = blockAt(location);
    if (block == null) {
      throw storage.cannotGet(handle, layout());
    }
    try {
      return read(block, Location.row(location));
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public void set(Entity entity, Component value) {
    if (value == null || value.getClass() != layout().type()) {
      throw notOfThisType(value);
    }
    Gate.Lease lease = gate.enterOrNest(Storage.READ_ONLY);
    try {
      int location = index.locate(Storage.bits(entity));
      MemorySegment block = blockAt(location);
      if (block != null) {
        write(block, Location.row(location), value);
        storage.chunks.at(location).stamp = storage.clock();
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
    int position = chunk.table.positionOf(this);
    if (position >= 0) {
      chunk.stamps[position] = storage.clock();
    }
  }

  /** Returns the {@linkplain Storage#clock clock} at the last write to a chunk's block. */
  public final long lastWritten(TableChunk chunk) {
    int position = chunk.table.positionOf(this);
    return position < 0 ? chunk.stamp : Math.max(chunk.stamps[position], chunk.stamp);
  }

  /** Refuses {@link #get} while systems that run in parallel write this type. */
  public final void setContended(boolean contended) {
    this.contended = contended;
  }

  private void checkReadInTick() {
    gate.checkRead();
    if (contended) {
      throw new IllegalStateException(
          ("%s is being written by this parallel() system or one next to it, so what get() gave"
                  + " would depend on timing. Remove parallel() from the one that reads it.")
              .formatted(layout().name()));
    }
  }

  private RuntimeException notOfThisType(@Nullable Component value) {
    String remedy = ". Pass a " + layout().name() + "; to take one away, call remove().";
    return value == null
        ? new NullPointerException("The value is null" + remedy)
        : new IllegalArgumentException("The value is a " + value.getClass().getName() + remedy);
  }
}
