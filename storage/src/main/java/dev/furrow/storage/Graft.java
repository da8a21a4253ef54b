package dev.furrow.storage;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.util.Objects.requireNonNull;

import dev.furrow.Entities;
import dev.furrow.Link;
import dev.furrow.archetype.Field;
import dev.furrow.spi.image.ChunkImage;
import dev.furrow.spi.image.Counters;
import dev.furrow.spi.image.Image;
import dev.furrow.spi.image.LinksImage;
import dev.furrow.spi.image.MarkKey;
import dev.furrow.spi.image.Marks;
import dev.furrow.spi.image.Piece;
import dev.furrow.spi.image.TableImage;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.function.Consumer;

/** Spawns an image's entities beside those of a storage. The caller must hold the gate. */
final class Graft {
  private final Storage storage;
  private final Batch batch;
  private final HandleList handles;

  private Graft(Batch batch, int count) {
    this.storage = batch.storage;
    this.batch = batch;
    this.handles = batch.begin(count);
  }

  static Entities spawn(Storage storage, Image image, Consumer<Entities> made) {
    return Batch.run(
        storage,
        batch -> {
          Entities entities = new Graft(batch, (int) image.counters.get(Counters.SLOTS)).run(image);
          made.accept(entities);
          return entities;
        });
  }

  private Entities run(Image image) {
    for (TableImage table : image.tables) {
      int first = handles.size();
      table.chunks.forEach(rows -> append(table, rows));
      table.marks.stream()
          .filter(marks -> marks.key.role() == MarkKey.Role.DISABLED)
          .forEach(marks -> disable(marks, first));
    }
    image.links.forEach(this::link);
    return handles.toEntities();
  }

  private void append(TableImage table, ChunkImage rows) {
    int first = handles.size();
    for (int row = 0; row < rows.count; row++) {
      batch.note(handles, storage.rows().appendTo((Table) requireNonNull(table.source)));
    }
    for (int i = 0; i < table.types.size(); i++) {
      Store store = (Store) table.types.get(i);
      Piece values = rows.values[i];
      if (values != null && store.lists != null) {
        copyLists(values, requireNonNull(rows.sizes[i]), store.lists, first);
      } else if (values != null && !store.layout().fields().isEmpty()) {
        copyColumns(values, store, first);
      }
    }
  }

  private void copyLists(Piece values, Piece sizes, ListColumn lists, int first) {
    long at = 0;
    for (int row = 0; first + row < handles.size(); row++) {
      int size = sizes.memory.getAtIndex(JAVA_INT, row);
      at = lists.copyFrom(locate(first + row), values.memory, at, size);
    }
  }

  /** The rows may have filled one chunk, and begun the next. */
  private void copyColumns(Piece values, Store store, int first) {
    int references = store.layout().references();
    for (int done = 0; first + done < handles.size(); ) {
      int location = locate(first + done);
      TableChunk chunk = storage.chunks.at(location);
      int row = Location.row(location);
      int count = chunk.count - row;
      MemorySegment block = store.writing(chunk);
      for (Field field : store.layout().fields()) {
        if (!field.isReference()) {
          MemorySegment.copy(
              values.memory,
              values.offset(field.bytesBefore(), field.width(), done),
              block,
              store.columnOffset(block, field) + (long) row * field.width(),
              (long) count * field.width());
        }
      }
      if (references > 0) {
        System.arraycopy(
            values.objects,
            done * references,
            store.objects(chunk.id),
            row * references,
            count * references);
      }
      done += count;
    }
  }

  private void disable(Marks marks, int first) {
    BitSet.valueOf(marks.words).stream()
        .takeWhile(row -> row < handles.size() - first)
        .forEach(row ->
            storage.toggles().set(handles.bits(first + row), (Store) marks.key.type(), false));
  }

  private void link(LinksImage links) {
    LinkType type = ((Store) links.type).asLinks();
    int[] edges = new int[links.size];
    for (int i = 0; i < links.size; i++) {
      long source = handles.bits(links.sources[i]);
      long target = handles.bits(links.targets[i]);
      storage.linker().join(type, source, (Link) requireNonNull(links.values[i]), target);
      edges[i] = type.graph.find((int) source, (int) target);
    }
    for (int i = 0; i < links.size; i++) {
      type.graph.moveLast(edges[links.arrivals[i]]);
    }
  }

  private int locate(int position) {
    return storage.index.locate(handles.bits(position));
  }
}
