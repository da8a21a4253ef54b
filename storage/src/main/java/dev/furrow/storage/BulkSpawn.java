package dev.furrow.storage;

import static dev.furrow.spi.Internals.INTERNALS;
import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Prefab;
import dev.furrow.archetype.BundleLayout;
import dev.furrow.storage.Parts.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One call to spawn many entities. The first row of each run takes the usual path, which finds the
 * table and its memory; the bundle's own loop then fills the rest of that chunk, and the template's
 * values are copied down their columns.
 */
public final class BulkSpawn {
  /**
   * The JIT does not inline the taking apart of many more, and then each type's own code is
   * quicker.
   */
  private static final int MOST_TYPES_PACKED = 16;

  private final Batch batch;
  private final Storage storage;
  private int count;
  private final Parts template;
  private final @Nullable IntFunction<? extends Bundle> source;
  private final HandleList handles;

  /** Whether the source was already called for the next index, and what it gave. */
  private boolean hasStray;

  private @Nullable Bundle stray;

  BulkSpawn(
      Batch batch, int count, Parts template, @Nullable IntFunction<? extends Bundle> source) {
    this.batch = batch;
    this.storage = batch.storage;
    this.count = count;
    this.template = template;
    this.source = source;
    this.handles = batch.begin(count);
  }

  /** Refuses what a caller cannot mean. */
  public static void check(int count, IntFunction<? extends Bundle> source) {
    requireNonNull(source, "The function is null. Pass one that gives each index's components.");
    check(count);
  }

  public static void check(int count) {
    if (count < 0) {
      throw new IllegalArgumentException(
          "Cannot spawn " + count + " entities. Pass a count of zero or more.");
    }
  }

  /** Spawns one entity from a prefab, and returns its handle. The caller must hold the gate. */
  public static long oneOfPrefab(Storage storage, Prefab prefab, Parts overrides) {
    Parts template = storage.recipes().partsOf(prefab).plus(overrides);
    List<Prefab> children = INTERNALS.definitionOf(prefab).children();
    return children.isEmpty()
        ? storage.edits().spawn(template)
        : Batch.spawn(storage, 1, template, children, null).bits(0);
  }

  /** Spawns many. The caller must hold the gate. */
  public static Entities ofPrefab(
      Storage storage, int count, Prefab prefab, @Nullable IntFunction<? extends Bundle> source) {
    Parts template = storage.recipes().partsOf(prefab);
    return Batch.spawn(storage, count, template, INTERNALS.definitionOf(prefab).children(), source)
        .toEntities();
  }

  /** Spawns until there are no more. The caller must hold the gate. */
  public static Entities inParts(
      Storage storage, IntSupplier more, IntFunction<? extends Bundle> source) {
    return Batch.run(
        storage,
        batch -> {
          BulkSpawn all = new BulkSpawn(batch, 0, Parts.NONE, source);
          for (int part = more.getAsInt(); part > 0; part = more.getAsInt()) {
            storage.index.reserve(part);
            all.count += part;
            all.handles.reserve(all.count);
            var _ = all.run();
          }
          return all.handles.toEntities();
        });
  }

  HandleList run() {
    while (handles.size() < count) {
      spawnRun(handles.size());
    }
    return handles;
  }

  /** Called by {@link Filler#fill}. */
  void putBack(@Nullable Object value) {
    hasStray = true;
    stray = (Bundle) value;
  }

  private void spawnRun(int next) {
    Bundle first = source == null ? null : firstOfRun(source, next);
    BundleType type = first == null ? null : storage.catalog().typeOf(first);
    Parts parts = Parts.NONE;
    long handle;
    if (first != null && type != null && type.plainSpawn && template.all().length == 0) {
      handle = type.packer().spawn(storage.rows(), type, first);
    } else {
      Parts own = first == null ? Parts.NONE : Parts.of(storage.catalog(), first);
      parts = template.plus(own).completed(null);
      handle = storage.edits().append(parts.made());
    }
    TableChunk chunk = storage.chunks.at(storage.index.locate(handle));
    int start = chunk.count - 1;
    int to = start + Math.min(chunk.capacity() - start, count - next);
    try {
      int end = type == null ? to : fill(type, chunk, start + 1, to, next - start);
      storage.rows().adopt(chunk, end);
      handles.add(chunk, start, end);
    } finally {
      if (handles.size() == next) {
        abandon(chunk, start, to);
      }
    }
    for (Part part : parts.all()) {
      if (type == null || !type.has(part.store())) {
        spread(part, chunk, start);
      }
    }
  }

  private Bundle firstOfRun(IntFunction<? extends Bundle> source, int index) {
    Bundle first = hasStray ? stray : source.apply(index);
    hasStray = false;
    if (first == null) {
      throw new NullPointerException(
          "The function gave null for index " + index + ". Return a component or a bundle.");
    }
    return first;
  }

  /** Does what {@link Filler#fill} does, for any type. */
  private int fill(BundleType type, TableChunk chunk, int from, int to, int shift) {
    IntFunction<? extends Bundle> values = requireNonNull(source);
    boolean packs = type.packable && type.stores.length <= MOST_TYPES_PACKED;
    Filler filler =
        packs ? Filler.of(type.type, values.getClass(), to - from, count - shift - to) : null;
    if (filler != null) {
      return filler.fill(type.stores, chunk.id, from, to, values, shift, this);
    }
    if (type.stores.length > 0 && type.stores[0].lists != null) {
      return from;
    }
    long[] words = new long[type.words];
    List<Component> components = new ArrayList<>();
    Consumer<Component> collect = components::add;
    for (int row = from; row < to; row++) {
      Bundle value = values.apply(row + shift);
      if (!type.type.isInstance(value)) {
        putBack(value);
        return row;
      } else if (packs) {
        type.packer().pack(value, words, 0);
        type.packer().unpack(type.stores, chunk.location(row), words, 0);
        continue;
      }
      components.clear();
      BundleLayout.split(value, collect);
      for (int i = 0; i < type.stores.length; i++) {
        Store store = type.stores[i];
        store.write(store.block(chunk.id), chunk.location(row), components.get(i));
      }
    }
    return to;
  }

  /** Gives the rows after one the part that it was given. */
  private static void spread(Part part, TableChunk chunk, int start) {
    Store store = part.store();
    if (part.isUniform()) {
      store.repeat(chunk, start, chunk.count);
      return;
    }
    for (int row = start + 1; row < chunk.count; row++) {
      if (store.lists != null) {
        List<Component> values = part.made().values();
        store.lists.install(chunk.location(row), store.lists.stage(values), values.size());
      } else {
        store.write(store.block(chunk.id), chunk.location(row), part.made().value());
      }
    }
  }

  /** Takes back a run that the batch has not been told of. */
  private void abandon(TableChunk chunk, int start, int to) {
    for (Store store : chunk.table.stores) {
      store.clearObjects(chunk.id, chunk.count, to);
    }
    while (chunk.count > start) {
      storage.rows().unspawn(chunk.handle(chunk.count - 1), batch.indexSize);
    }
  }
}
