package dev.furrow.snapshot;

import static dev.furrow.spi.Internals.INTERNALS;
import static java.util.Objects.requireNonNull;

import dev.furrow.ChildOf;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Links;
import dev.furrow.Query;
import dev.furrow.World;
import dev.furrow.snapshot.SelectedChunks.Row;
import dev.furrow.spi.Extension;
import dev.furrow.spi.Host;
import dev.furrow.spi.Selection;
import dev.furrow.spi.StoredChunk;
import dev.furrow.spi.StoredTable;
import dev.furrow.spi.StoredType;
import dev.furrow.spi.Term;
import dev.furrow.spi.image.Counters;
import dev.furrow.spi.image.Image;
import dev.furrow.spi.image.LinksImage;
import dev.furrow.spi.image.MarkKey;
import dev.furrow.spi.image.Marks;
import dev.furrow.spi.image.Shelf;
import dev.furrow.spi.image.TableImage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes a query's entities and their descendants as a file. */
final class Selecting {
  private final Host host;
  private final Shapes shapes;
  private final Shelf shelf;
  private final Numbering chosen;
  private final Image whole = new Image();
  private final Image part = new Image();

  /** By type of link, the slots that link to a chosen entity. */
  private final Map<StoredType, BitSet> sources = new HashMap<>();

  private Selecting(Host host, Shapes shapes, Shelf shelf, Numbering chosen) {
    this.host = host;
    this.shapes = shapes;
    this.shelf = shelf;
    this.chosen = chosen;
  }

  static void write(World world, Query query, OutputStream out) throws IOException {
    requireNonNull(query, "The query is null. To save the whole world, leave it out.");
    Shapes shapes = Shapes.of(world);
    Host host = Host.of(world);
    try (var _ = host.freeze(Keeper.BETWEEN_TICKS);
        Shelf shelf = host.newShelf(false)) {
      new Selecting(host, shapes, shelf, choose(world, query)).write(out);
    }
  }

  private static Numbering choose(World world, Query query) {
    // Another world's query would give handles that mean other entities here.
    Selection own = INTERNALS.selectionOf(world.query());
    for (Term term : INTERNALS.selectionOf(query).terms()) {
      own = own.plus(term);
    }
    Numbering chosen = new Numbering();
    INTERNALS.queryOf(own).forEach(entity -> chosen.add(entity.bits()));
    Links<ChildOf> tree = world.links(ChildOf.class);
    for (int i = 0; i < chosen.size(); i++) {
      tree.sources(new Entity(chosen.handle(i))).forEach(child -> chosen.add(child.bits()));
    }
    return chosen;
  }

  private void write(OutputStream out) throws IOException {
    shelf.view(whole);
    for (String counter : List.of(Counters.SLOTS, Counters.TICKS)) {
      part.counters.put(counter, whole.counters.get(counter));
    }
    whole.links.forEach(this::selectLinks);
    rowsByTypes().forEach(this::addTable);
    ItemWriter items = new ItemWriter(shapes, whole, null, ItemWriter.Purpose.FILE);
    for (int i = 0; i < whole.resources.size(); i++) {
      if (!shapes.of(whole.resources.get(i).getClass()).isFlat) {
        items.leaveOut(whole.resourceTypes.get(i), whole.resources.get(i));
      }
    }
    Entities entities = chosen.toEntities();
    List<Extension> extensions = new ArrayList<>();
    for (Extension extension : host.extensions()) {
      Object form = extension.partFor(entities);
      if (form != null) {
        items.giveForm(extension, form);
        extensions.add(extension);
      }
    }
    ImageWriter.write(part, items, extensions, true, out);
  }

  private void selectLinks(LinksImage all) {
    int[] kept =
        IntStream.range(0, all.size)
            .filter(i -> chosen.ofSlot(all.sources[i]) >= 0 && chosen.ofSlot(all.targets[i]) >= 0)
            .toArray();
    LinksImage links = new LinksImage(all.type);
    links.resize(kept.length);
    BitSet linked = new BitSet();
    int[] positions = new int[all.size];
    Arrays.fill(positions, -1);
    for (int i = 0; i < kept.length; i++) {
      links.sources[i] = all.sources[kept[i]];
      links.targets[i] = all.targets[kept[i]];
      links.values[i] = all.values[kept[i]];
      linked.set(links.sources[i]);
      positions[kept[i]] = i;
    }
    links.arrivals =
        Arrays.stream(all.arrivals, 0, all.size)
            .map(i -> positions[i])
            .filter(i -> i >= 0)
            .toArray();
    sources.put(all.type, linked);
    if (kept.length > 0) {
      part.links.add(links);
    }
  }

  /** An entity loses a link's tag with its last link, so tables may split and join. */
  private Map<List<StoredType>, List<Row>> rowsByTypes() {
    IdentityHashMap<Object, TableImage> images = new IdentityHashMap<>();
    whole.tables.forEach(table -> images.put(requireNonNull(table.source), table));
    Map<List<StoredType>, List<Row>> groups = new LinkedHashMap<>();
    for (StoredTable table : host.tables()) {
      boolean hasLinks = table.types().stream().anyMatch(sources::containsKey);
      for (int position = 0; position < table.chunkCount(); position++) {
        StoredChunk chunk = table.chunk(position);
        for (int row = 0; row < chunk.count(); row++) {
          int slot = (int) chunk.handle(row);
          if (chosen.ofSlot(slot) >= 0) {
            groups
                .computeIfAbsent(
                    hasLinks ? typesLeft(table, slot) : table.types(), _ -> new ArrayList<>())
                .add(new Row(requireNonNull(images.get(table)), position, row));
          }
        }
      }
    }
    return groups;
  }

  private List<StoredType> typesLeft(StoredTable table, int slot) {
    List<StoredType> types = new ArrayList<>(table.types());
    types.removeIf(type -> sources.containsKey(type) && !sources.get(type).get(slot));
    return types;
  }

  private void addTable(List<StoredType> types, List<Row> rows) {
    TableImage table = new TableImage();
    table.types = types;
    table.chunks = new SelectedChunks(shapes, shelf, types, rows);
    Map<MarkKey, Marks> disabled = new HashMap<>();
    for (int i = 0; i < rows.size(); i++) {
      for (Marks marks : rows.get(i).table().marks) {
        if (marks.key.role() == MarkKey.Role.DISABLED
            && rows.get(i).isMarked(marks)
            && (marks.key.type() == null || types.contains(marks.key.type()))) {
          Marks own = disabled.computeIfAbsent(marks.key, key -> blank(key, table));
          own.words[i / Long.SIZE] |= 1L << i;
        }
      }
    }
    table.marks.addAll(disabled.values());
    part.tables.add(table);
  }

  private static Marks blank(MarkKey key, TableImage table) {
    Marks marks = new Marks(key);
    marks.words = new long[table.chunks.size() * Marks.WORDS];
    return marks;
  }
}
