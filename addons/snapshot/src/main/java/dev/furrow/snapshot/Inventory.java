package dev.furrow.snapshot;

import dev.furrow.spi.image.Counters;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sums up a file as a {@link SnapshotInfo}. */
record Inventory(Saved saved) {
  SnapshotInfo info(long bytes) {
    return new SnapshotInfo(
        Frames.VERSION,
        bytes,
        saved.isSelection,
        saved.counters.getOrDefault(Counters.TICKS, 0L),
        saved.counters.getOrDefault(Counters.SEED, 0L),
        saved.count(),
        types(),
        saved.tables.stream().map(Inventory::table).toList(),
        saved.links.stream()
            .map(links -> new SnapshotInfo.Links(links.type().id(), links.sources().size()))
            .toList(),
        saved.logs.stream().map(Inventory::events).toList(),
        saved.resources.entrySet().stream()
            .map(root -> resource(root.getKey(), root.getValue()))
            .toList(),
        List.copyOf(saved.extensions.keySet()));
  }

  private List<SnapshotInfo.Type> types() {
    Map<SavedType, Long> counts = new HashMap<>();
    for (Saved.Table table : saved.tables) {
      long entities = entities(table);
      table.types().forEach(type -> counts.merge(type, entities, Long::sum));
    }
    saved.logs.forEach(log -> counts.merge(log.type(), EventDiff.sizeOf(log), Long::sum));
    return saved.types.stream()
        .map(type ->
            new SnapshotInfo.Type(
                type.id(),
                type.kind == SavedType.Kind.LOCAL
                    ? "transient"
                    : type.kind.name().toLowerCase(Locale.ROOT),
                type.columns.stream().map(Inventory::field).toList(),
                counts.getOrDefault(type, 0L)))
        .toList();
  }

  private static SnapshotInfo.Field field(SavedType.Column column) {
    return new SnapshotInfo.Field(
        column.path(),
        column.enumType().isEmpty()
            ? Objects.toString(column.primitive(), "reference")
            : column.enumType());
  }

  private static SnapshotInfo.Table table(Saved.Table table) {
    return new SnapshotInfo.Table(
        table.types().stream().map(SavedType::id).toList(), entities(table));
  }

  private static long entities(Saved.Table table) {
    return table.chunks().stream().mapToLong(Saved.Chunk::count).sum();
  }

  private static SnapshotInfo.Events events(Saved.Log log) {
    long kept = EventDiff.sizeOf(log);
    return new SnapshotInfo.Events(
        Objects.requireNonNullElse(log.removed(), log.type()).id(),
        log.removed() != null,
        log.first() + kept,
        kept);
  }

  private SnapshotInfo.Resource resource(String type, @Nullable Object root) {
    ValueText text = new ValueText(saved.items);
    Map<String, String> fields = new LinkedHashMap<>();
    if (text.open(root) instanceof Item(var def, var values)) {
      for (int i = 0; i < Math.min(def.names().size(), values.size()); i++) {
        fields.put(def.names().get(i), text.of(values.get(i)));
      }
    }
    return new SnapshotInfo.Resource(type, Collections.unmodifiableMap(fields));
  }
}
