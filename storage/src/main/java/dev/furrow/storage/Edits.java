package dev.furrow.storage;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Entity;
import dev.furrow.LimitException;
import dev.furrow.spi.StoredType;
import dev.furrow.storage.Parts.Part;
import dev.furrow.storage.memory.CellPool;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Changes to one entity with all that may go with them: required components, lists, change marks
 * and observers. The rows still move through {@link Rows}. The caller must hold the gate.
 */
public final class Edits {
  private static final long[] NO_LISTS = {};

  private final Storage storage;
  private final EntityIndex index;
  private final Catalog catalog;
  private final Tables tables;
  private final Rows rows;
  private final Observers observers;

  Edits(Storage storage) {
    this.storage = storage;
    this.index = storage.index;
    this.catalog = storage.catalog();
    this.tables = storage.tables();
    this.rows = storage.rows();
    this.observers = storage.observers();
  }

  /** Returns the new entity's handle. */
  public long spawn(Parts parts) {
    long handle = append(parts.completed(null).made());
    observers.born(handle);
    return handle;
  }

  /** Returns false if the entity is dead. */
  public boolean set(long handle, Parts given) {
    if (!rows.isAlive(handle)) {
      return false;
    }
    Table before = storage.tableOf(handle);
    Parts parts = given.completed(before).made();
    observers.replacing(handle, before, parts);
    write(handle, parts);
    observers.given(handle, before, parts);
    return true;
  }

  /** Gives a living entity some components, unless it has them. Returns whether it did. */
  public boolean add(long handle, Parts parts) {
    return !parts.areAllIn(storage.tableOf(handle)) && set(handle, parts);
  }

  /** Adds one value to the end of a list. Returns false if the entity is dead. */
  public boolean appendValue(long handle, Parts value) {
    Part part = value.all()[0];
    int location = index.locate(handle);
    if (part.store().blockAt(location) == null) {
      return set(handle, value);
    }
    ListColumn lists = part.store().asLists();
    lists.insert(location, lists.size(location), part.value());
    part.store().markWritten(storage.chunks.at(location));
    part.store().markChanged(location, null);
    return true;
  }

  /** Returns false if the entity is dead or had none of the types. */
  public boolean remove(long handle, BundleType types) {
    if (!rows.isAlive(handle)) {
      return false;
    }
    Table before = storage.tableOf(handle);
    Table after = afterRemoving(before, types, handle);
    observers.removing(handle, before, after);
    rows.moveTo(handle, after);
    return after != before;
  }

  /** Changes a living entity's keyed types, which have no observers. Returns its location. */
  public int rearrange(long handle, List<StoredType.Value> set, List<StoredType> removed) {
    Parts parts = Parts.NONE.overriddenBy(catalog, List.of(), set);
    int location = rows.moveTo(handle, tables.changed(storage.tableOf(handle), parts, removed));
    store(location, parts, NO_LISTS);
    return location;
  }

  /** Spawns an entity with the parts in a range of words, each after its type's id. */
  public long spawnPacked(long[] words, int from, int to) {
    return arePlain(Change.SPAWN, words, from, to)
        ? rows.spawnParts(words, from, to)
        : spawn(unpack(words, from, to));
  }

  /** Returns false if the entity is dead. */
  public boolean setPacked(long handle, long[] words, int from, int to) {
    return arePlain(Change.SET, words, from, to)
        ? rows.setParts(handle, words, from, to)
        : set(handle, unpack(words, from, to));
  }

  /** Makes one of the changes that {@link Runs} would, were it plain. False: the entity is dead. */
  public boolean apply(Change change, @Nullable BundleType part, long[] words, int at) {
    return switch (change) {
      case SPAWN -> spawn(unpack(requireNonNull(part), words, at + 1)) != 0;
      case SET -> set(words[at], unpack(requireNonNull(part), words, at + 1));
      case REMOVE -> remove(words[at], requireNonNull(part)) || rows.isAlive(words[at]);
      case DESTROY -> storage.destruction().destroy(words[at]);
    };
  }

  /** Returns whether the parts in a range of words need nothing but those. */
  public boolean arePlain(Change change, long[] words, int from, int to) {
    for (int at = from; at < to; ) {
      BundleType part = catalog.bundle((int) words[at]);
      if (!(change == Change.SPAWN ? part.plainSpawn : part.plainSet)) {
        return false;
      }
      at += 1 + part.words;
    }
    return true;
  }

  /** Returns where an entity of a table goes, or throws if it would lose a required component. */
  Table afterRemoving(Table before, BundleType types, long handle) {
    Table after = tables.minus(before, types);
    for (Store kept : after.stores) {
      for (Class<?> required : kept.requires) {
        if (!after.has(catalog.store(required))) {
          throw new IllegalArgumentException(
              "Cannot remove %s from entity %s: its %s requires it. Remove that first, or with it."
                  .formatted(required.getSimpleName(), new Entity(handle), kept.layout().name()));
        }
      }
    }
    return after;
  }

  /** Spawns an entity of complete, made parts, and tells no observer. */
  long append(Parts parts) {
    Table table = tables.plus(null, parts);
    long[] lists = stageLists(parts);
    try {
      long handle = rows.appendTo(table);
      store(rows.appended(), parts, lists);
      return handle;
    } finally {
      freeLists(parts, lists);
    }
  }

  /** Gives a living entity complete, made parts, and tells no observer. */
  void write(long handle, Parts parts) {
    Table table = tables.plus(storage.tableOf(handle), parts);
    long[] lists = stageLists(parts);
    try {
      for (int i = 0; i < parts.all().length; i++) {
        markIfDifferent(
            index.locate(handle), parts.all()[i], i < lists.length ? lists[i] : CellPool.NONE);
      }
      store(rows.moveTo(handle, table), parts, lists);
    } finally {
      freeLists(parts, lists);
    }
  }

  /**
   * @param staged the place of the part's list, if it is one
   */
  static void markIfDifferent(int location, Part part, long staged) {
    Store store = part.store();
    MemorySegment block = store.blockAt(location);
    if (block == null || !store.isWatched() || store.links != null) {
      return;
    }
    if (store.lists != null
        ? store.lists.differs(location, staged, part.values().size())
        : store.differs(block, location, part.value())) {
      store.markChanged(location, null);
    }
  }

  private Parts unpack(BundleType part, long[] words, int at) {
    return Parts.of(catalog, part.packer().rebuild(words, at));
  }

  private Parts unpack(long[] words, int from, int to) {
    List<Bundle> bundles = new ArrayList<>();
    for (int at = from; at < to; ) {
      BundleType part = catalog.bundle((int) words[at]);
      bundles.add(part.packer().rebuild(words, at + 1));
      at += 1 + part.words;
    }
    return Parts.of(catalog, bundles.toArray(new Bundle[0]));
  }

  /** Takes the lists' memory before any row moves, so that a change happens whole or not at all. */
  private static long[] stageLists(Parts parts) {
    long[] places = NO_LISTS;
    try {
      for (int i = 0; i < parts.all().length; i++) {
        Part part = parts.all()[i];
        ListColumn lists = part.store().lists;
        if (lists != null) {
          places = places.length == 0 ? new long[parts.all().length] : places;
          places[i] = lists.stage(part.values());
        }
      }
      return places;
    } catch (LimitException e) {
      freeLists(parts, places);
      throw e;
    }
  }

  /** Frees the lists that no row has taken. */
  private static void freeLists(Parts parts, long[] places) {
    for (int i = 0; i < places.length; i++) {
      if (places[i] != CellPool.NONE) {
        parts.all()[i].store().asLists().pool.free(places[i]);
      }
    }
  }

  private static void store(int location, Parts parts, long[] lists) {
    for (int i = 0; i < parts.all().length; i++) {
      Part part = parts.all()[i];
      Store store = part.store();
      if (store.lists != null) {
        store.lists.install(location, lists[i], part.values().size());
        lists[i] = CellPool.NONE;
      } else if (store.links == null) {
        store.write(store.block(Location.chunk(location)), location, part.value());
      }
    }
  }
}
