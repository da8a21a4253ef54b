package dev.furrow.snapshot;

import static dev.furrow.spi.Internals.INTERNALS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.furrow.Entities;
import dev.furrow.World;
import dev.furrow.spi.Extension;
import dev.furrow.spi.Host;
import dev.furrow.spi.image.Counters;
import dev.furrow.spi.image.Shelf;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds a file's entities to a world's. */
final class Merging {
  private static final long FIRST_GENERATION = 1L << Integer.SIZE;

  private final Host host;
  private final Known known;
  private final Saved saved;
  private final Shelf shelf;
  private final Numbering numbering = new Numbering();
  private final Merged merged;
  private final ItemBinder items;
  private final ImageBinder binder;
  private final IdentityHashMap<Extension, @Nullable Object> parts = new IdentityHashMap<>();

  private Merging(Host host, Known known, Saved saved, Shelf shelf) {
    this.host = host;
    this.known = known;
    this.saved = saved;
    this.shelf = shelf;
    saved.tables.forEach(table -> table.chunks().forEach(this::renumber));
    saved.links.forEach(this::renumber);
    this.merged =
        new Merged(
            numbering, INTERNALS.listed(host.nextHandles(numbering.size()), numbering.size()));
    this.items = new ItemBinder(known, withResourcesLeftOut(), host, merged::get);
    this.binder = new ImageBinder(host, known, shelf, items, merged::get);
  }

  /**
   * @param isWhole whether anything after the snapshot is an error
   */
  static Merged merge(World world, InputStream in, Migration migration, boolean isWhole)
      throws IOException {
    Known known =
        Known.of(
            world,
            requireNonNull(migration, "The migration is null. For none, leave it out."),
            List.of());
    Host host = Host.of(world);
    try (var _ = host.freeze("A system cannot merge a snapshot. Do that between ticks.");
        Shelf shelf = host.newShelf(true)) {
      Merging merging = prepare(host, known, in, shelf, isWhole);
      host.spawnAllOrNone(() -> shelf.merge(merging.binder.image, merging::tellAddOns));
      return merging.merged;
    }
  }

  private static Merging prepare(
      Host host, Known known, InputStream in, Shelf shelf, boolean isWhole) throws IOException {
    try {
      Merging merging = new Merging(host, known, SavedReader.read(in, shelf, isWhole), shelf);
      Loading.refusing(merging::bind);
      return merging;
    } catch (OutOfMemoryError _) {
      throw Loading.outOfHeap();
    }
  }

  /** The shelf wants each entity's slot to be its position. */
  private void renumber(Saved.Chunk chunk) {
    for (int row = 0; row < chunk.count(); row++) {
      long dense = FIRST_GENERATION | numbering.size();
      if (chunk.handle(row) >>> Integer.SIZE == 0 || !numbering.add(chunk.handle(row))) {
        throw SnapshotException.corrupt("a handle has no generation, or its slot is used twice");
      }
      chunk.handles().memory.setAtIndex(JAVA_LONG, row, dense);
    }
  }

  private void renumber(Saved.Links links) {
    for (int i = 0; i < links.sources().size(); i++) {
      links.sources().set(i, numbering.ofSlot(links.sources().get(i)));
      links.targets().set(i, numbering.ofSlot(links.targets().get(i)));
    }
  }

  /** Makes a whole world's file refer to this world's resources, as a selection does. */
  private List<Item> withResourcesLeftOut() {
    List<Item> all = new ArrayList<>(saved.items);
    saved.resources.forEach((name, value) -> {
      if (value instanceof Item.Ref(int id) && !known.isDropped(name) && !isValue(all.get(id))) {
        all.set(id, new Item(new Item.Def(Item.Kind.RESOURCE, name), List.of()));
      }
    });
    return all;
  }

  /** Equal values are one item, so a field that has one need not mean the resource. */
  private boolean isValue(Item item) {
    String name = item.def().type();
    return switch (item.def().kind()) {
      case OBJECT, ARRAY, CONTAINER, FIXED -> false;
      case RECORD, CODED -> {
        Class<?> type = known.isDropped(name) ? null : known.find(name);
        yield type != null && known.shapes.of(type).isFlat;
      }
      default -> true;
    };
  }

  private void bind() {
    binder.bindEntities(saved);
    // Tables that have become alike may simply join.
    binder.image.tables.forEach(table -> table.types.removeAll(binder.placeholders));
    binder.image.counters.put(Counters.SLOTS, numbering.size());
    host.extensions().forEach(this::bindPart);
    items.finish();
    shelf.checkMerge(binder.image);
  }

  private void bindPart(Extension extension) {
    String name = extension.getClass().getName();
    // The state of one that keeps nothing for entities stays unread, and so cannot be refused.
    Object empty = extension.partFor(INTERNALS.spaced(0, 0, 0));
    if (empty != null && saved.extensions.get(name) instanceof Item.Ref(int id)) {
      List<@Nullable Object> form = saved.items.get(id).values();
      parts.put(extension, items.bind(form.getFirst(), empty.getClass(), name));
    }
  }

  private void tellAddOns(Entities spawned) {
    for (int i = 0; i < spawned.size(); i++) {
      if (!spawned.get(i).equals(merged.entities().get(i))) {
        throw new SnapshotException(
            "A codec or a constructor spawned or destroyed an entity during the merge. Do that afterwards.");
      }
    }
    host.extensions().forEach(extension -> extension.merged(spawned, parts.get(extension)));
  }
}
