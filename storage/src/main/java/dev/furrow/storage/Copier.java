package dev.furrow.storage;

import static dev.furrow.storage.LinkGraph.IN;
import static dev.furrow.storage.LinkGraph.OUT;

import dev.furrow.ChildOf;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.Name;
import dev.furrow.archetype.EntityFields;
import dev.furrow.spi.TypeKey;
import dev.furrow.storage.Parts.Part;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.LongIntHashMap;
import org.jspecify.annotations.Nullable;

/** One call to copy an entity and its descendants. The caller must hold the gate. */
public final class Copier {
  private final Storage storage;
  private final EntityIndex index;

  /** Parents before children, and siblings in order. */
  private final LongArrayList originals = new LongArrayList(1);

  /** Of the descendants. Most entities have none. */
  private @Nullable LongIntHashMap positions;

  private Copier(Storage storage, long root) {
    this.storage = storage;
    this.index = storage.index;
    LinkType childOf = storage.catalog().store(ChildOf.class).asLinks();
    originals.add(root);
    for (int i = 0; i < originals.size(); i++) {
      int edge = childOf.graph.first(IN, (int) originals.get(i));
      for (; edge != 0; edge = childOf.graph.next(IN, edge)) {
        positions = positions != null ? positions : new LongIntHashMap();
        positions.put(childOf.otherEnd(IN, edge), originals.size());
        originals.add(childOf.otherEnd(IN, edge));
      }
    }
  }

  /** Returns the handle of a living entity's copy. */
  public static long copy(Storage storage, long root, Parts overrides) {
    return Batch.run(storage, batch -> new Copier(storage, root).run(batch, overrides));
  }

  private long run(Batch batch, Parts overrides) {
    HandleList copies = batch.begin(originals.size());
    for (int i = 0; i < originals.size(); i++) {
      Parts own = i == 0 ? overrides : Parts.NONE;
      Parts copied = partsOf(originals.get(i), own, i == 0);
      copied.refuseSharing("Pass copy() a new one as an override");
      batch.note(copies, storage.edits().append(copied.plus(own).completed(null).made()));
    }
    UnaryOperator<Entity> toCopy =
        e -> positionOf(e.bits()) >= 0 ? new Entity(copies.bits(positionOf(e.bits()))) : e;
    for (int i = 0; i < originals.size(); i++) {
      finish(originals.get(i), copies.bits(i), i == 0 ? overrides : Parts.NONE, toCopy);
    }
    return copies.bits(0);
  }

  private Parts partsOf(long original, Parts overrides, boolean isRoot) {
    int location = index.locate(original);
    Store[] stores = storage.tableOf(original).stores;
    Part[] parts = new Part[stores.length];
    int size = 0;
    for (Store store : stores) {
      if (overrides.has(store) || (isRoot && store.layout().type() == Name.class)) {
        continue;
      }
      TypeKey key = store.key();
      if (key != null && key.whyNoCopy() != null) {
        throw new IllegalArgumentException(
            "Cannot copy entity %s: %s.".formatted(new Entity(original), key.whyNoCopy()));
      }
      if (store.lists != null) {
        parts[size++] = new Part(store, store.lists.toList(location));
      } else if (store.links == null) {
        parts[size++] = new Part(store, store.valueAt(location));
      } else if (isCopied(store.links, store.links.graph.first(OUT, (int) original))) {
        parts[size++] = new Part(store, List.of());
      }
    }
    return new Parts(size == parts.length ? parts : Arrays.copyOf(parts, size));
  }

  /** Does what has to wait until every copy has a handle. */
  private void finish(long original, long copy, Parts overrides, UnaryOperator<Entity> toCopy) {
    int from = index.locate(original);
    storage.toggles().set(copy, null, storage.toggles().isEnabled(original));
    for (Store store : storage.tableOf(original).stores) {
      storage.toggles().set(copy, store, store.presentAt(from, false) != null);
      LinkType links = store.links;
      if (links != null) {
        int edge = links.graph.first(OUT, (int) original);
        for (; edge != 0 && isCopied(links, edge); edge = links.graph.next(OUT, edge)) {
          Entity target = toCopy.apply(new Entity(links.otherEnd(OUT, edge)));
          storage.linker().join(links, copy, links.graph.value(edge), target.bits());
        }
      } else if (!overrides.has(store) && EntityFields.areIn(store.layout().type())) {
        List<Component> values = new ArrayList<>(valuesAt(store, from));
        values.replaceAll(value -> (Component) EntityFields.map(value, toCopy));
        storage.edits().write(copy, new Parts(new Part(store, values)));
      }
    }
  }

  /** A one-to-one target outside the copy is taken. */
  private boolean isCopied(LinkType links, int edge) {
    return links.shape != Link.Shape.ONE_TO_ONE || positionOf(links.otherEnd(OUT, edge)) >= 0;
  }

  /** Returns -1 for an entity that is not being copied. */
  private int positionOf(long handle) {
    return handle == originals.get(0)
        ? 0
        : positions == null ? -1 : positions.getIfAbsent(handle, -1);
  }

  private static List<Component> valuesAt(Store store, int location) {
    return store.lists != null ? store.lists.toList(location) : List.of(store.valueAt(location));
  }
}
