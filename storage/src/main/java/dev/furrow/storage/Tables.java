package dev.furrow.storage;

import dev.furrow.archetype.Archetype;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table for each archetype that an entity has entered. The list only grows, so a query catches up
 * by reading on from where it stopped.
 */
public final class Tables {
  private final Catalog catalog;
  private final List<Table> all = new ArrayList<>();
  private @Nullable Table[] byArchetype = new Table[8];

  Tables(Catalog catalog) {
    this.catalog = catalog;
  }

  public int size() {
    return all.size();
  }

  public Table get(int position) {
    return all.get(position);
  }

  List<Table> inStorageOrder() {
    return all.stream().sorted().toList();
  }

  Table of(Archetype archetype) {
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
