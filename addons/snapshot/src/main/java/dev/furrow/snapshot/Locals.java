package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Codec;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Requires;
import dev.furrow.Transient;
import dev.furrow.spi.Host;
import dev.furrow.spi.StoredChunk;
import dev.furrow.spi.StoredTable;
import dev.furrow.spi.StoredType;
import dev.furrow.spi.image.ChunkImage;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.LongObjectHashMap;
import org.jspecify.annotations.Nullable;

/** Carries the {@link Transient} components of one world across a restore. */
final class Locals {

  private final Host host;
  private final Shapes shapes;

  // The local types of these tables, under these codecs.
  private List<StoredType> types = List.of();
  private List<StoredTable> tables = List.of();
  private List<Codec<?, ?>> codecs = List.of();

  Locals(Host host, Shapes shapes) {
    this.host = host;
    this.shapes = shapes;
  }

  static boolean isRequired(Class<?> type, Collection<StoredType> others) {
    return others.stream()
        .map(other -> other.valueClass().getAnnotation(Requires.class))
        .anyMatch(requires -> requires != null && List.of(requires.value()).contains(type));
  }

  /** A resource is local by the type that it is kept under, or by its own class. */
  boolean isLocalResource(Class<?> type) {
    Object value = host.resources().get(type);
    return shapes.isTransient(type) || (value != null && shapes.isTransient(value.getClass()));
  }

  /**
   * Removes those of entities that a frame lacks, so that observers can release them. Returns what
   * gives the others back after the restore.
   *
   * @param frame null if no entity lasts
   */
  Runnable detach(@Nullable Frame frame) {
    List<StoredType> local = types();
    if (local.isEmpty()) {
      return () -> {};
    }
    for (StoredType type : local) {
      for (long handle : type.isPlain() ? new long[0] : holders(type)) {
        if ((frame == null || frame.find(handle) == null) && isRemovable(handle, type)) {
          var _ = host.edit().remove(new Entity(handle), type.valueClass());
        }
      }
    }
    Map<StoredType, LongObjectHashMap<Component>> kept = new LinkedHashMap<>();
    local.forEach(type -> kept.put(type, valuesOf(type)));
    Map<StoredType, long[]> disabled = new HashMap<>();
    kept.forEach((type, values) ->
        disabled.put(
            type,
            values
                .keySet()
                .select(handle -> !host.edit().isEnabled(new Entity(handle), type.valueClass()))
                .toSortedArray()));
    return () ->
        kept.forEach((type, values) -> reattach(type, values, requireNonNull(disabled.get(type))));
  }

  private void reattach(StoredType type, LongObjectHashMap<Component> values, long[] disabled) {
    for (long handle : holders(type)) {
      if (!values.containsKey(handle) && isRemovable(handle, type)) {
        host.change(new Entity(handle), List.of(), List.of(type));
      }
    }
    for (long handle : values.keySet().toSortedArray()) {
      int location = host.locate(handle);
      Component value = values.get(handle);
      if (location >= 0
          && !type.replace(
              location >>> StoredChunk.ROW_BITS, location & (ChunkImage.MAX_ROWS - 1), value)) {
        host.change(new Entity(handle), List.of(new StoredType.Value(type, value)), List.of());
      }
      if (location >= 0 && Arrays.binarySearch(disabled, handle) >= 0) {
        host.edit().disable(new Entity(handle), type.valueClass());
      } else if (location >= 0) {
        host.edit().enable(new Entity(handle), type.valueClass());
      }
    }
  }

  private boolean isRemovable(long handle, StoredType type) {
    int location = host.locate(handle);
    return location >= 0 && !isRequired(type.valueClass(), host.chunkAt(location).table().types());
  }

  private LongObjectHashMap<Component> valuesOf(StoredType type) {
    LongObjectHashMap<Component> values = new LongObjectHashMap<>();
    for (long handle : holders(type)) {
      int location = host.locate(handle);
      values.put(
          handle, type.at(location >>> StoredChunk.ROW_BITS, location & (ChunkImage.MAX_ROWS - 1)));
    }
    return values;
  }

  long[] holders(StoredType type) {
    LongArrayList handles = new LongArrayList();
    for (StoredTable table : host.tables()) {
      for (int i = 0; i < table.chunkCount() && type.isIn(table.chunk(i).id()); i++) {
        for (int row = 0; row < table.chunk(i).count(); row++) {
          handles.add(table.chunk(i).handle(row));
        }
      }
    }
    return handles.toArray();
  }

  @SuppressWarnings("ReferenceEquality") // A new list is the signal.
  private List<StoredType> types() {
    if (tables != host.tables() || codecs != host.world().catalogue().codecs()) {
      tables = host.tables();
      codecs = host.world().catalogue().codecs();
      types =
          tables.stream()
              .flatMap(table -> table.types().stream())
              .distinct()
              .filter(type -> SavedType.kindOf(type, shapes) == SavedType.Kind.LOCAL)
              .toList();
    }
    return types;
  }
}
