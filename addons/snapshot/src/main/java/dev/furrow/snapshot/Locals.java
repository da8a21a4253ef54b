package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Requires;
import dev.furrow.Transient;
import dev.furrow.spi.Coding;
import dev.furrow.spi.Host;
import dev.furrow.spi.StoredTable;
import dev.furrow.spi.StoredType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** Carries the {@link Transient} components of one world across a restore. */
final class Locals {
  private final Host host;
  private final Shapes shapes;
  private final LongArrayList holders = new LongArrayList();

  // One for each local type of these tables, under these codecs.
  private List<LocalValues> types = List.of();
  private List<LocalValues> checked = List.of();
  private List<StoredTable> tables = List.of();
  private List<Coding<?, ?>> codecs = List.of();

  /** Tables that must be empty, each with the type that it requires and that has no default. */
  private List<Map.Entry<StoredTable, StoredType>> unkeepable = List.of();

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

  /** Refuses a world in which an entity could come back to life with no value that it needs. */
  @SuppressWarnings("ReferenceEquality") // A new list is the signal.
  void checkDefaults() {
    List<LocalValues> local = types();
    if (local != checked) {
      checked = local;
      unkeepable =
          local.stream()
              .map(values -> values.type)
              .filter(type -> host.defaultOf(type) == null)
              .flatMap(type ->
                  tables.stream()
                      .filter(table -> isRequired(type.valueClass(), table.types()))
                      .map(table -> Map.entry(table, type)))
              .toList();
    }
    for (int i = 0; i < unkeepable.size(); i++) {
      StoredTable table = unkeepable.get(i).getKey();
      if (IntStream.range(0, table.chunkCount()).anyMatch(at -> table.chunk(at).count() > 0)) {
        throw new SnapshotException(
            "%s is transient and so is not kept, but another component requires it. Give it a constructor with no parameters."
                .formatted(Shape.nameOf(unkeepable.get(i).getValue().valueClass())));
      }
    }
  }

  /**
   * Removes those of entities that are about to go, so that observers can release them.
   *
   * @param lasts whether an entity stays, by its bits
   */
  void release(LongPredicate lasts) {
    List<LocalValues> local = types();
    for (int i = 0; i < local.size(); i++) {
      StoredType type = local.get(i).type;
      if (type.isPlain()) {
        continue;
      }
      LongList handles = holders(type);
      for (int at = 0; at < handles.size(); at++) {
        if (!lasts.test(handles.get(at))) {
          release(handles.get(at), type);
        }
      }
    }
  }

  /** Notes the values that {@link #reattach} gives back once a frame has been restored. */
  void detach(Frame frame) {
    List<LocalValues> local = types();
    for (int i = 0; i < local.size(); i++) {
      local.get(i).take(holders(local.get(i).type), frame);
    }
  }

  void reattach() {
    for (int i = 0; i < types.size(); i++) {
      LocalValues values = types.get(i);
      LongList handles = holders(values.type);
      for (int at = 0; at < handles.size(); at++) {
        if (!values.has(handles.get(at))) {
          forget(handles.get(at), values.type);
        }
      }
      values.putBack();
    }
  }

  /** The result is good until the next call. */
  LongList holders(StoredType type) {
    holders.clear();
    List<StoredTable> all = host.tables();
    for (int t = 0; t < all.size(); t++) {
      StoredTable table = all.get(t);
      for (int i = 0; i < table.chunkCount() && type.isIn(table.chunk(i).id()); i++) {
        for (int row = 0; row < table.chunk(i).count(); row++) {
          holders.add(table.chunk(i).handle(row));
        }
      }
    }
    return holders;
  }

  private void release(long handle, StoredType type) {
    if (isRequired(type.valueClass(), typesOf(handle))) {
      host.abandon(new Entity(handle), type);
    } else {
      var _ = host.edit().remove(new Entity(handle), type.valueClass());
    }
  }

  /** The value that came back with the frame has been released since. */
  private void forget(long handle, StoredType type) {
    if (!isRequired(type.valueClass(), typesOf(handle))) {
      host.change(new Entity(handle), List.of(), List.of(type));
      return;
    }
    Component fresh = requireNonNull(host.defaultOf(type)).get();
    host.change(new Entity(handle), List.of(new StoredType.Value(type, fresh)), List.of());
  }

  private List<StoredType> typesOf(long handle) {
    int location = host.locate(handle);
    return location < 0 ? List.of() : host.chunkAt(location).table().types();
  }

  @SuppressWarnings("ReferenceEquality") // A new list is the signal.
  private List<LocalValues> types() {
    if (tables != host.tables() || codecs != host.codings()) {
      tables = host.tables();
      codecs = host.codings();
      types =
          tables.stream()
              .flatMap(table -> table.types().stream())
              .distinct()
              .filter(type -> SavedType.kindOf(type, shapes) == SavedType.Kind.LOCAL)
              .map(type -> new LocalValues(host, type))
              .toList();
    }
    return types;
  }
}
