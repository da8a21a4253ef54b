package dev.furrow.storage;

import static java.util.Objects.requireNonNull;

import dev.furrow.storage.code.HiddenClass;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;

/**
 * The one path for structural change. A row is added at the end of its table, and the table's last
 * row fills the gap that one leaves. Each change takes its memory first, so it happens whole or not
 * at all. The caller must hold the {@link Gate}.
 */
public class Rows {
  /**
   * Users' calls inline down to here, and must stay small enough for the JIT to inline in turn, or
   * it allocates their records and handles.
   */
  private static final Constructor<?> OUT_OF_LINE =
      new HiddenClass(MethodHandles.lookup(), Rows.class, "outOfLine")
          .keepOutOfLine("spawn")
          .keepOutOfLine("set")
          .keepOutOfLine("remove")
          .define();

  private final Storage storage;
  private final EntityIndex index;
  private final ChunkPool chunks;
  private final Tables tables;
  private final Catalog catalog;

  Rows(Storage storage) {
    this.storage = storage;
    this.index = storage.index;
    this.chunks = storage.chunks;
    this.tables = storage.tables();
    this.catalog = storage.catalog();
  }

  static Rows of(Storage storage) {
    return (Rows) HiddenClass.create(OUT_OF_LINE, storage);
  }

  /** Spawns an entity with one packed part, and returns its handle. */
  public long spawn(BundleType part, long[] words, int at) {
    TableChunk chunk = append(tables.of(part));
    long handle = issue(chunk);
    part.packer.unpack(part.stores, chunk.id, chunk.count - 1, words, at);
    return handle;
  }

  /** Spawns an entity with the parts in a range of words, and returns its handle. */
  public long spawnParts(long[] words, int from, int to) {
    TableChunk chunk = append(tables.plus(null, words, from, to));
    unpackAll(words, from, to, Location.of(chunk.id, chunk.count));
    return issue(chunk);
  }

  /** Adds or replaces one packed part. Returns false if the entity is dead. */
  public boolean set(long handle, BundleType part, long[] words, int at) {
    int location = index.locate(handle);
    if (location < 0) {
      return false;
    }
    TableChunk chunk = chunks.at(location);
    int moved = move((int) handle, chunk, location, tables.plus(chunk.table, part));
    part.packer.unpack(part.stores, Location.chunk(moved), Location.row(moved), words, at);
    if (moved == location) {
      stamp(part, location);
    }
    return true;
  }

  /** Adds or replaces the parts in a range of words. Returns false if the entity is dead. */
  public boolean setParts(long handle, long[] words, int from, int to) {
    int location = index.locate(handle);
    if (location < 0) {
      return false;
    }
    TableChunk chunk = chunks.at(location);
    Table target = tables.plus(chunk.table, words, from, to);
    unpackAll(words, from, to, move((int) handle, chunk, location, target));
    return true;
  }

  /** Returns false if the entity is dead or had none of the types. */
  public boolean remove(long handle, BundleType part) {
    int location = index.locate(handle);
    if (location < 0) {
      return false;
    }
    TableChunk chunk = chunks.at(location);
    return move((int) handle, chunk, location, tables.minus(chunk.table, part)) != location;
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
  void adopt(TableChunk chunk, int end) {
    index.issue(chunk, chunk.count, end);
    chunk.count = end;
    chunk.stamp = storage.clock();
  }

  /** Undoes the latest spawn of a batch that began when the index had the given size. */
  void unspawn(long handle, int indexSize) {
    int location = index.locate(handle);
    vacate(chunks.at(location), location, Location.NOWHERE);
    index.takeBack(handle, indexSize);
  }

  /** Gives an entity a new last row in a chunk, and returns its location. It writes no block. */
  int enter(TableChunk target, int slot) {
    int row = target.count++;
    int location = Location.of(target.id, row);
    target.slots[row] = slot;
    index.relocate(slot, location);
    return location;
  }

  /** Gives a row to the entity in the last row of its table. It writes no block. */
  void leave(TableChunk chunk, int location, TableChunk last) {
    int lastRow = --last.count;
    if (location != Location.of(last.id, lastRow)) {
      int slot = last.slots[lastRow];
      chunk.slots[Location.row(location)] = slot;
      index.relocate(slot, location);
    }
  }

  private TableChunk append(Table table) {
    index.reserve(1);
    return chunks.roomIn(table);
  }

  private long issue(TableChunk chunk) {
    int row = chunk.count++;
    long handle = index.issue(Location.of(chunk.id, row));
    chunk.slots[row] = (int) handle;
    chunk.stamp = storage.clock();
    return handle;
  }

  private void unpackAll(long[] words, int from, int to, int location) {
    for (int at = from; at < to; ) {
      BundleType part = catalog.bundle((int) words[at]);
      part.packer.unpack(
          part.stores, Location.chunk(location), Location.row(location), words, at + 1);
      stamp(part, location);
      at += 1 + part.words;
    }
  }

  private void stamp(BundleType part, int location) {
    for (Store store : part.stores) {
      store.stamp(Location.chunk(location), storage.clock());
    }
  }

  /** Returns where the entity then is. */
  private int move(int slot, TableChunk chunk, int location, Table target) {
    if (target == chunk.table) {
      return location;
    }
    TableChunk room = chunks.roomIn(target);
    room.stamp = storage.clock();
    int moved = enter(room, slot);
    vacate(chunk, location, moved);
    return moved;
  }

  private void vacate(TableChunk chunk, int location, int movedTo) {
    Table table = chunk.table;
    TableChunk last = requireNonNull(table.last);
    leave(chunk, location, last);
    chunk.stamp = storage.clock();
    last.stamp = chunk.stamp;
    int filler = Location.of(last.id, last.count);
    for (Store store : table.valueStores) {
      store.move(location, movedTo, filler);
    }
    if (last.count == 0) {
      chunks.retireLast(table);
    }
  }
}
