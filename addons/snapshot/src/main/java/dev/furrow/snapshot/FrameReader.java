package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.MultiComponent;
import dev.furrow.snapshot.Frame.Place;
import dev.furrow.spi.image.ChunkImage;
import dev.furrow.spi.image.LinksImage;
import dev.furrow.spi.image.Piece;
import dev.furrow.spi.image.TableImage;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Answers questions about a frame. The caller must hold its keeper's lock. */
final class FrameReader {
  private final Keeper keeper;
  private final Supplier<Frame> opener;
  private final Frame frame;

  /**
   * @param opener throws once the frame has gone, as a caller's action may make it
   */
  FrameReader(Keeper keeper, Supplier<Frame> opener) {
    this.keeper = keeper;
    this.opener = opener;
    this.frame = opener.get();
  }

  long count() {
    return frame.count();
  }

  boolean isAlive(Entity entity) {
    return find(entity) != null;
  }

  boolean has(Entity entity, Class<?> type) {
    Place place = find(entity);
    return place != null && positionOf(place.table(), type) >= 0;
  }

  <T> T get(Entity entity, Class<T> type) {
    Place place = having(entity, checkedValue(type));
    return valueAt(place.chunk().values[positionOf(place.table(), type)], place.row(), type);
  }

  <T> List<T> multi(Entity entity, Class<T> type) {
    Place place = having(entity, type);
    int position = positionOf(place.table(), type);
    MemorySegment sizes = requireNonNull(place.chunk().sizes[position]).memory;
    long first = 0;
    for (int row = 0; row < place.row(); row++) {
      first += sizes.getAtIndex(ValueLayout.JAVA_INT, row);
    }
    return LongStream.range(first, first + sizes.getAtIndex(ValueLayout.JAVA_INT, place.row()))
        .mapToObj(row -> valueAt(place.chunk().values[position], row, type))
        .toList();
  }

  <T> SequencedMap<Entity, T> links(Entity source, Class<T> type) {
    SequencedMap<Entity, T> found = new LinkedHashMap<>();
    int slot = (int) source.bits();
    for (LinksImage links : isAlive(source) ? frame.image.links : List.<LinksImage>of()) {
      int at =
          links.type.valueClass() == type
              ? Arrays.binarySearch(links.sources, 0, links.size, slot)
              : -1;
      while (at > 0 && links.sources[at - 1] == slot) {
        at--;
      }
      for (; at >= 0 && at < links.size && links.sources[at] == slot; at++) {
        found.put(
            new Entity(frame.handleIn(links.targets[at])),
            type.cast(asItWas(requireNonNull(links.values[at]))));
      }
    }
    return found;
  }

  <T> boolean forEach(Class<T> type, BiConsumer<Entity, ? super T> action) {
    for (TableImage table : List.copyOf(frame.image.tables)) {
      int position = positionOf(table, checkedValue(type));
      for (int i = 0; position >= 0 && i < table.chunks.size(); i++) {
        ChunkImage chunk = table.chunks.get(i);
        for (int row = 0; row < chunk.count; row++) {
          action.accept(new Entity(chunk.handle(row)), valueAt(chunk.values[position], row, type));
          var _ = opener.get();
        }
      }
    }
    return true;
  }

  <T> Optional<T> resource(Class<T> type) {
    int position = frame.image.resourceTypes.indexOf(type);
    return position < 0
        ? Optional.empty()
        : Optional.of(type.cast(asItWas(frame.image.resources.get(position))));
  }

  private <T> T valueAt(@Nullable Piece piece, long row, Class<T> type) {
    Form form = keeper.shapes.formOf(type);
    return type.cast(
        form.read(
            piece != null ? piece : new Piece(MemorySegment.NULL, null),
            row,
            form.isFlat ? UnaryOperator.identity() : this::asItWas));
  }

  private Object asItWas(Object object) {
    if (keeper.shapes.of(object.getClass()).isFlat) {
      return object;
    }
    ItemWriter writer =
        new ItemWriter(keeper.shapes, frame.image, frame.memos, ItemWriter.Purpose.COPY);
    Object value = writer.valueOf(object, Shape.nameOf(object.getClass()));
    ItemBinder binder =
        new ItemBinder(
            new Known(keeper.shapes, Migration.none(), keeper.shapes.met()),
            writer.finish(),
            null,
            UnaryOperator.identity());
    Object copy = binder.bind(value, Object.class, Shape.nameOf(object.getClass()));
    binder.finish();
    return requireNonNull(copy);
  }

  private @Nullable Place find(Entity entity) {
    return frame.find(
        requireNonNull(entity, "The entity is null. For no entity, pass Entity.NONE.").bits());
  }

  private Place having(Entity entity, Class<?> type) {
    Place place = find(entity);
    if (place == null || positionOf(place.table(), type) < 0) {
      throw new NoSuchElementException(
          "At tick %d, entity %s %s. Check has() first."
              .formatted(
                  frame.tick,
                  entity,
                  place == null ? "was not alive" : "had no " + type.getSimpleName()));
    }
    return place;
  }

  private static Class<?> checkedValue(Class<?> type) {
    if (Link.class.isAssignableFrom(type) || MultiComponent.class.isAssignableFrom(type)) {
      throw new IllegalArgumentException(
          type.getSimpleName() + " has no one value. Use links() or multi().");
    }
    return type;
  }

  static int positionOf(TableImage table, Class<?> type) {
    int position = table.types.size() - 1;
    while (position >= 0
        && (table.types.get(position).valueClass() != type
            || table.types.get(position).key() != null)) {
      position--;
    }
    return position;
  }
}
