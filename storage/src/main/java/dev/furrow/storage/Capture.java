package dev.furrow.storage;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.furrow.spi.image.ChunkImage;
import dev.furrow.spi.image.Image;
import dev.furrow.spi.image.LinksImage;
import dev.furrow.spi.image.MarkKey;
import dev.furrow.spi.image.Marks;
import dev.furrow.spi.image.Piece;
import dev.furrow.spi.image.TableImage;
import dev.furrow.storage.image.Stock;
import java.lang.foreign.MemorySegment;
import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies a storage's entities into images. The caller must hold the gate. */
final class Capture {
  private final Storage storage;
  private final Stock stock;
  private final Mirror mirror;
  private final long[] scratch = new long[TableChunk.MAX_ROWS];
  private int[] positions = {};
  private @Nullable ChunkImage viewed;

  Capture(Storage storage, Stock stock, Mirror mirror) {
    this.storage = storage;
    this.stock = stock;
    this.mirror = mirror;
  }

  /**
   * @param lazily whether to copy each chunk only when it is asked for
   */
  void into(Image image, boolean lazily) {
    storage.settle();
    storage.indexImages.save(image, stock, mirror);
    List<Table> tables = storage.tables().inStorageOrder();
    for (int i = 0; i < tables.size(); i++) {
      if (tables.get(i).last != null) {
        add(tables.get(i), image, lazily);
      }
    }
    for (int i = 0; i < storage.watches.size(); i++) {
      MarkKey key = storage.watches.get(i).key;
      if (key != null) {
        image.readers.add(key);
      }
    }
    for (LinkType type : storage.catalog().linkTypes()) {
      add(type, image);
    }
    storage.resources().save(image);
  }

  private void add(Table table, Image image, boolean lazily) {
    TableImage copy = stock.table();
    image.tables.add(copy);
    copy.types = table.types();
    copy.source = table;
    if (lazily) {
      copy.chunks = viewOf(table);
    }
    for (int i = 0; !lazily && i < table.chunks.size(); i++) {
      TableChunk chunk = table.chunks.get(i);
      ChunkImage taken = copyOf(chunk, mirror.rowsOf(chunk));
      copy.chunks.add(taken);
      mirror.set(chunk, taken);
    }
    for (RowState state : table.states) {
      if (state instanceof RowBits bits && bits.key != null) {
        Marks marks = stock.marks(bits.key, table.chunks.size() * Marks.WORDS);
        copy.marks.add(marks);
        for (int i = 0; i < table.chunks.size(); i++) {
          bits.copyTo(table.chunks.get(i), marks.words, i * Marks.WORDS);
        }
      }
    }
  }

  private List<ChunkImage> viewOf(Table table) {
    return new AbstractList<>() {
      @Override
      public ChunkImage get(int position) {
        stock.release(viewed);
        viewed = null;
        viewed = copyOf(table.chunk(position), null);
        return viewed;
      }

      @Override
      public int size() {
        return table.chunkCount();
      }
    };
  }

  /**
   * @param known what it was, if it still has the same entities
   */
  private ChunkImage copyOf(TableChunk chunk, @Nullable ChunkImage known) {
    Store[] stores = chunk.table.stores;
    if (known != null && isUnwritten(chunk)) {
      known.users++;
      return known;
    }
    ChunkImage copy = stock.chunk(stores.length);
    copy.count = chunk.count;
    copy.handles = known != null ? shared(known.handles) : handlesOf(chunk);
    for (int i = 0; i < stores.length; i++) {
      ListColumn lists = stores[i].lists;
      if (known != null && mirror.isUnwritten(chunk, stores[i])) {
        copy.values[i] = shared(known.values[i]);
        copy.sizes[i] = shared(known.sizes[i]);
      } else if (lists != null) {
        copyLists(lists, chunk, copy, i);
      } else if (!stores[i].layout().fields().isEmpty()) {
        copy.values[i] = valuesOf(stores[i], chunk);
      }
    }
    return copy;
  }

  private boolean isUnwritten(TableChunk chunk) {
    for (long stamp : chunk.stamps) {
      if (stamp > mirror.clock) {
        return false;
      }
    }
    return chunk.valueStamp <= mirror.clock;
  }

  private static @Nullable Piece shared(@Nullable Piece piece) {
    if (piece != null) {
      piece.users++;
    }
    return piece;
  }

  private Piece handlesOf(TableChunk chunk) {
    for (int row = 0; row < chunk.count; row++) {
      scratch[row] = chunk.handle(row);
    }
    Piece piece = stock.piece((long) chunk.capacity() * Long.BYTES, 0);
    piece.count = chunk.count;
    piece.stride = Long.BYTES;
    MemorySegment.copy(scratch, 0, piece.memory, JAVA_LONG, 0, chunk.count);
    return piece;
  }

  private Piece valuesOf(Store store, TableChunk chunk) {
    MemorySegment block = store.block(chunk.id);
    int references = store.layout().references();
    Piece piece = stock.piece(block.byteSize(), chunk.capacity() * references);
    piece.count = chunk.count;
    piece.pitch = TableChunk.pitch(chunk.capacity());
    MemorySegment.copy(block, 0, piece.memory, 0, block.byteSize());
    System.arraycopy(store.objects(chunk.id), 0, piece.objects, 0, chunk.count * references);
    return piece;
  }

  private void copyLists(ListColumn lists, TableChunk chunk, ChunkImage copy, int position) {
    Piece sizes = stock.rows(chunk.count, Integer.BYTES, 0);
    copy.sizes[position] = sizes;
    long total = 0;
    for (int row = 0; row < chunk.count; row++) {
      int size = lists.size(chunk.location(row));
      sizes.memory.setAtIndex(JAVA_INT, row, size);
      total += size;
    }
    Piece values = stock.rows(total, lists.stride, 0);
    copy.values[position] = values;
    long at = 0;
    for (int row = 0; row < chunk.count; row++) {
      at = lists.copyTo(chunk.location(row), values.memory, at);
    }
  }

  private void add(LinkType type, Image image) {
    if (type.graph.isEmpty()) {
      mirror.set(type, null);
      return;
    }
    LinksImage links = mirror.linksOf(type);
    if (links != null) {
      links.users++;
    } else {
      links = stock.links(type.store, type.graph.size());
      positions = type.graph.save(links, positions);
      mirror.set(type, links);
    }
    image.links.add(links);
  }
}
