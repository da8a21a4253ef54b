package dev.furrow.storage;

import static java.util.Objects.requireNonNull;

import dev.furrow.archetype.Archetype;
import dev.furrow.archetype.ArchetypeGraph;

/**
 * The one path for structural change. A row is added at the end of its table, and the table's last
 * row fills the gap that one leaves. Each change takes its memory first, so it happens whole or not
 * at all. The caller must hold the {@link Gate}.
 */
public final class Rows {
  private final Storage storage;
  private final EntityIndex index;
  private final ChunkPool chunks;
  private final Tables tables;
  private final Catalog catalog;
  private final ArchetypeGraph graph;

  Rows(Storage storage, ArchetypeGraph graph) {
    this.storage = storage;
    this.index = storage.index;
    this.chunks = storage.chunks;
    this.tables = storage.tables();
    this.catalog = storage.catalog();
    this.graph = graph;
  }

  /** Spawns an entity with the parts in a range of words, and returns its handle. */
  public long spawn(PackedValues values, int from, int to) {
    index.reserve(1);
    TableChunk chunk = chunks.roomIn(tables.of(plus(graph.root(), values.words, from, to)));
    int row = chunk.count++;
    long handle = index.issue(Location.of(chunk.id, row));
    chunk.setSlot(row, (int) handle);
    chunk.stamp = storage.clock();
    unpack(values.words, from, to, chunk, row);
    return handle;
  }

  /** Adds or replaces the parts in a range of words. Returns false if the entity is dead. */
  public boolean set(long handle, PackedValues values, int from, int to) {
    int location = index.locate(handle);
    if (location < 0) {
      return false;
    }
    TableChunk chunk = chunks.at(location);
    Archetype target = plus(chunk.table.archetype, values.words, from, to);
    if (target == chunk.table.archetype) {
      unpack(values.words, from, to, chunk, Location.row(location));
    } else {
      TableChunk moved = move((int) handle, chunk, location, target);
      unpack(values.words, from, to, moved, moved.count - 1);
    }
    return true;
  }

  /** Returns false if the entity is dead or had none of the types. */
  public boolean remove(long handle, BundleType types) {
    int location = index.locate(handle);
    if (location < 0) {
      return false;
    }
    TableChunk chunk = chunks.at(location);
    Archetype target = graph.minus(chunk.table.archetype, types.types);
    if (target == chunk.table.archetype) {
      return false;
    }
    move((int) handle, chunk, location, target);
    return true;
  }

  /** Returns false if the entity is dead. */
  public boolean destroy(long handle) {
    int location = index.locate(handle);
    if (location < 0) {
      return false;
    }
    vacate(chunks.at(location), location, Location.NOWHERE);
    index.release(handle);
    return true;
  }

  public boolean isAlive(long handle) {
    return index.locate(handle) >= 0;
  }

  /** Makes entities of the rows that were filled after a chunk's last, up to {@code end}. */
  void adopt(TableChunk chunk, int end, long[] handles, int at) {
    for (int row = chunk.count; row < end; row++) {
      long handle = index.issue(Location.of(chunk.id, row));
      chunk.setSlot(row, (int) handle);
      handles[at++] = handle;
    }
    chunk.count = end;
  }

  /** Undoes the latest spawn of a batch that began when the index had the given size. */
  void unspawn(long handle, int indexSize) {
    int location = index.locate(handle);
    vacate(chunks.at(location), location, Location.NOWHERE);
    index.takeBack(handle, indexSize);
  }

  Archetype root() {
    return graph.root();
  }

  /** Returns the archetype that has the parts in a range of words too. */
  Archetype plus(Archetype archetype, long[] words, int from, int to) {
    for (int at = from; at < to; ) {
      BundleType part = catalog.bundle((int) words[at]);
      archetype = graph.plus(archetype, part.types);
      at += 1 + part.words;
    }
    return archetype;
  }

  private void unpack(long[] words, int from, int to, TableChunk chunk, int row) {
    for (int at = from; at < to; ) {
      BundleType part = catalog.bundle((int) words[at]);
      part.packer.unpack(words, at + 1, part.stores, chunk, row);
      at += 1 + part.words;
    }
  }

  /** Returns the chunk whose last row the entity now has. */
  private TableChunk move(int slot, TableChunk chunk, int location, Archetype archetype) {
    TableChunk target = chunks.roomIn(tables.of(archetype));
    int row = target.count++;
    int moved = Location.of(target.id, row);
    target.setSlot(row, slot);
    target.stamp = storage.clock();
    index.relocate(slot, moved);
    vacate(chunk, location, moved);
    return target;
  }

  private void vacate(TableChunk chunk, int location, int movedTo) {
    Table table = chunk.table;
    TableChunk last = requireNonNull(table.last);
    int lastRow = --last.count;
    int filler = Location.of(last.id, lastRow);
    for (Store store : table.valueStores) {
      store.move(location, movedTo, filler);
    }
    if (filler != location) {
      int slot = last.slotAt(lastRow);
      chunk.setSlot(Location.row(location), slot);
      index.relocate(slot, location);
    }
    chunk.stamp = storage.clock();
    last.stamp = storage.clock();
    if (lastRow == 0) {
      chunks.retireLast(table);
    }
  }
}
