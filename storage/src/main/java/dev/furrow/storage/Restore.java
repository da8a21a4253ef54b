package dev.furrow.storage;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.furrow.archetype.Field;
import dev.furrow.spi.image.ChunkImage;
import dev.furrow.spi.image.Image;
import dev.furrow.spi.image.LinksImage;
import dev.furrow.spi.image.MarkKey;
import dev.furrow.spi.image.Marks;
import dev.furrow.spi.image.Piece;
import dev.furrow.spi.image.TableImage;
import dev.furrow.storage.image.Stock;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts a storage's entities back as an image has them. It writes rows directly, so no {@link
 * RowState} and no observer hears of it. The caller must hold the gate.
 */
final class Restore {
  private static final long[] NO_BITS = new long[Marks.WORDS];

  private final Storage storage;
  private final Stock stock;
  private final Mirror mirror;
  private final long[] scratch = new long[TableChunk.MAX_ROWS];

  /** By table id, and all null between calls. */
  private @Nullable TableImage[] wanted = {};

  private boolean rowsMoved;

  Restore(Storage storage, Stock stock, Mirror mirror) {
    this.storage = storage;
    this.stock = stock;
    this.mirror = mirror;
  }

  /**
   * @param consumes whether the image was built, and is to be freed chunk by chunk
   */
  void from(Image image, boolean consumes) {
    storage.settle();
    follow(image, consumes);
    storage.indexImages.restore(image, mirror);
    rowsMoved = false;
    // Tables give memory back before others take it, but what is free may be in the wrong sizes.
    storage.allocator.setOverdrawing(true);
    try {
      shrinkAll(image);
      for (int i = 0; i < image.tables.size(); i++) {
        fill(image.tables.get(i), image, consumes);
      }
    } finally {
      storage.allocator.setOverdrawing(false);
    }
    for (LinkType type : storage.catalog().linkTypes()) {
      restore(type, image);
    }
    if (rowsMoved) {
      storage.chunks.transferred();
    }
  }

  /** Starts the kinds of bit that the image has, and stops those that would go stale. */
  private void follow(Image image, boolean consumes) {
    for (int i = storage.watches.size() - 1; i >= 0; i--) {
      Watch watch = storage.watches.get(i);
      if (watch.key == null || (watch.isUnclaimed && !image.readers.contains(watch.key))) {
        watch.stop();
      }
    }
    for (int i = 0; consumes && i < image.readers.size(); i++) {
      Watch.keepFor(image.readers.get(i));
    }
    for (int i = 0; consumes && i < image.tables.size(); i++) {
      for (Marks marks : image.tables.get(i).marks) {
        if (marks.key.role() == MarkKey.Role.DISABLED) {
          storage.toggles().prepare((Store) marks.key.type());
        }
      }
    }
  }

  private void shrinkAll(Image image) {
    Tables tables = storage.tables();
    for (int i = 0; i < image.tables.size(); i++) {
      int id = tableOf(image.tables.get(i)).id();
      wanted = id < wanted.length ? wanted : Arrays.copyOf(wanted, id * 2 + 1);
      wanted[id] = image.tables.get(i);
    }
    for (int i = 0; i < tables.size(); i++) {
      Table table = tables.get(i);
      TableImage target = table.id() < wanted.length ? wanted[table.id()] : null;
      int chunks = target == null ? 0 : target.chunks.size();
      while (table.chunks.size() > chunks) {
        empty(table.chunks.getLast());
        storage.chunks.retireLast(table);
      }
    }
    Arrays.fill(wanted, null);
  }

  private void empty(TableChunk chunk) {
    for (Store store : chunk.table.stores) {
      forget(store, chunk);
    }
    for (RowState state : chunk.table.states) {
      if (state instanceof RowBits bits) {
        bits.copyFrom(chunk, NO_BITS, 0);
      }
    }
    chunk.count = 0;
    chunk.stamp = storage.clock();
    rowsMoved = true;
  }

  private static void forget(Store store, TableChunk chunk) {
    ListColumn lists = store.lists;
    for (int row = 0; lists != null && row < chunk.count; row++) {
      lists.drop(chunk.location(row), 0);
    }
    if (store.layout().references() > 0) {
      store.clearObjects(chunk.id, 0, chunk.count);
    }
  }

  private void fill(TableImage target, Image image, boolean consumes) {
    Table table = tableOf(target);
    for (int i = 0; i < target.chunks.size(); i++) {
      ChunkImage rows = target.chunks.get(i);
      while (table.chunks.size() <= i || table.chunk(i).capacity() < rows.count) {
        var _ = storage.chunks.extend(table);
      }
      TableChunk chunk = table.chunk(i);
      fill(chunk, rows, target);
      if (consumes) {
        stock.release(rows);
      } else {
        mirror.set(chunk, rows);
      }
    }
    if (consumes) {
      target.chunks.clear();
    }
    for (RowState state : table.states) {
      if (state instanceof RowBits bits && bits.key != null) {
        restore(bits, bits.key, target, image);
      }
    }
  }

  private void fill(TableChunk chunk, ChunkImage rows, TableImage target) {
    Store[] stores = chunk.table.stores;
    ChunkImage known = mirror.rowsOf(chunk);
    if (known == null || known.handles != rows.handles) {
      known = null;
      empty(chunk);
      enter(chunk, rows);
    }
    for (int i = 0; i < stores.length; i++) {
      int position = stores[i].equals(target.types.get(i)) ? i : target.types.indexOf(stores[i]);
      Piece values = rows.values[position];
      if (values != null
          && (known == null
              || known.values[i] != values
              || !mirror.isUnwritten(chunk, stores[i]))) {
        if (known != null) {
          forget(stores[i], chunk);
        }
        copy(values, rows.sizes[position], stores[i], chunk);
      }
    }
  }

  private void enter(TableChunk chunk, ChunkImage rows) {
    MemorySegment.copy(requireNonNull(rows.handles).memory, JAVA_LONG, 0, scratch, 0, rows.count);
    chunk.count = rows.count;
    storage.index.enter(scratch, chunk);
  }

  private static void copy(Piece values, @Nullable Piece sizes, Store store, TableChunk chunk) {
    MemorySegment block = store.writing(chunk);
    if (store.lists != null) {
      long at = 0;
      for (int row = 0; row < chunk.count; row++) {
        at =
            store.lists.copyFrom(
                chunk.location(row),
                values.memory,
                at,
                requireNonNull(sizes).memory.getAtIndex(JAVA_INT, row));
      }
      return;
    }
    if (values.pitch == TableChunk.pitch(chunk.capacity())) {
      MemorySegment.copy(values.memory, 0, block, 0, block.byteSize());
    } else {
      List<Field> fields = store.layout().fields();
      for (int i = 0; i < fields.size(); i++) {
        Field field = fields.get(i);
        if (!field.isReference()) {
          long from = values.offset(field.bytesBefore(), field.width(), 0);
          MemorySegment.copy(
              values.memory,
              from,
              block,
              store.columnOffset(block, field),
              (long) chunk.count * field.width());
        }
      }
    }
    System.arraycopy(
        values.objects, 0, store.objects(chunk.id), 0, chunk.count * store.layout().references());
  }

  private void restore(RowBits bits, MarkKey key, TableImage target, Image image) {
    Table table = tableOf(target);
    Marks saved = null;
    for (int i = 0; saved == null && i < target.marks.size(); i++) {
      saved = target.marks.get(i).key.equals(key) ? target.marks.get(i) : null;
    }
    // A reader that came later has yet to see every row.
    boolean isNew = saved == null && bits instanceof Watch && !image.readers.contains(key);
    for (int i = 0; i < table.chunks.size(); i++) {
      TableChunk chunk = table.chunks.get(i);
      bits.copyFrom(
          chunk, saved == null ? NO_BITS : saved.words, saved == null ? 0 : i * Marks.WORDS);
      if (isNew) {
        bits.gain(chunk, 0, chunk.count);
      }
    }
  }

  private void restore(LinkType type, Image image) {
    LinksImage links = null;
    for (int i = 0; i < image.links.size(); i++) {
      links = type.store.equals(image.links.get(i).type) ? image.links.get(i) : links;
    }
    if (links == null ? !type.graph.isEmpty() : mirror.linksOf(type) != links) {
      type.graph.restore(links, storage.index.capacity());
      mirror.set(type, links);
    }
  }

  private static Table tableOf(TableImage image) {
    return (Table) requireNonNull(image.source);
  }
}
