package dev.furrow.storage;

import dev.furrow.archetype.Archetype;
import dev.furrow.archetype.ArchetypeGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table for each archetype that a change has led to. The list only grows, so a query catches up
 * by reading on from where it stopped.
 */
public final class Tables {
  private final Catalog catalog;
  private final ArchetypeGraph graph;
  private final ChunkPool chunks;
  private final List<Table> all = new ArrayList<>();
  private @Nullable Table[] byArchetype = new Table[8];

  Tables(Catalog catalog, ArchetypeGraph graph, ChunkPool chunks) {
    this.chunks = chunks;
    this.catalog = catalog;
    this.graph = graph;
  }

  public int size() {
    return all.size();
  }

  /** Returns a number that changes whenever a table gains, loses or grows a chunk. */
  public long chunkVersion() {
    return chunks.version();
  }

  public Table get(int position) {
    return all.get(position);
  }

  List<Table> inStorageOrder() {
    return all.stream().sorted().toList();
  }

  /** Returns the table of a bundle's types alone. */
  Table of(BundleType part) {
    Table table = part.alone;
    if (table == null) {
      table = of(graph.plus(graph.root(), part.types));
      part.alone = table;
    }
    return table;
  }

  Table plus(Table from, BundleType part) {
    Table to = part.afterAdding;
    if (to == null || part.addedTo != from) {
      to = of(graph.plus(from.archetype, part.types));
      part.addedTo = from;
      part.afterAdding = to;
    }
    return to;
  }

  Table minus(Table from, BundleType part) {
    Table to = part.afterRemoving;
    if (to == null || part.removedFrom != from) {
      to = of(graph.minus(from.archetype, part.types));
      part.removedFrom = from;
      part.afterRemoving = to;
    }
    return to;
  }

  /** Returns the table with the parts in a range of words too; with no table, with those alone. */
  Table plus(@Nullable Table start, long[] words, int from, int to) {
    Archetype archetype = start == null ? graph.root() : start.archetype;
    for (int at = from; at < to; ) {
      BundleType part = catalog.bundle((int) words[at]);
      Archetype next = part.passedTo;
      if (next == null || part.passedFrom != archetype) {
        next = graph.plus(archetype, part.types);
        part.passedFrom = archetype;
        part.passedTo = next;
      }
      archetype = next;
      at += 1 + part.words;
    }
    return of(archetype);
  }

  private Table of(Archetype archetype) {
    int index = archetype.index();
    Table table = index < byArchetype.length ? byArchetype[index] : null;
    return table != null ? table : create(archetype);
  }

  private Table create(Archetype archetype) {
    Table table =
        new Table(archetype, archetype.types().stream().map(catalog::store).toArray(Store[]::new));
    if (archetype.index() >= byArchetype.length) {
      byArchetype = Arrays.copyOf(byArchetype, archetype.index() * 2);
    }
    byArchetype[archetype.index()] = table;
    all.add(table);
    return table;
  }
}
