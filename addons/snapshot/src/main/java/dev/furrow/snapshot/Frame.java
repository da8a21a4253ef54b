package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.spi.Extension;
import dev.furrow.spi.StoredChunk;
import dev.furrow.spi.image.ChunkImage;
import dev.furrow.spi.image.Counters;
import dev.furrow.spi.image.Image;
import dev.furrow.spi.image.Shelf;
import dev.furrow.spi.image.TableImage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** One captured state of a world. A ring fills it again and again. */
final class Frame implements LongPredicate {
  final Image image = new Image();
  final Memos memos = new Memos();
  List<Extension> extensions = List.of();
  long tick;

  /** Rises each time that it is emptied. */
  long generation;

  /**
   * By slot: one more than the position among {@link #chunks}, shifted, and the row. Made on first
   * need.
   */
  private int @Nullable [] places;

  private final List<Place> chunks = new ArrayList<>();

  /**
   * Where an entity is.
   *
   * @param position of the chunk in its table
   */
  record Place(TableImage table, int position, int row) {
    ChunkImage chunk() {
      return table.chunks.get(position);
    }
  }

  long count() {
    return image.tables.stream()
        .flatMap(table -> table.chunks.stream())
        .mapToLong(chunk -> chunk.count)
        .sum();
  }

  /** Returns null if the entity was not alive. */
  @Nullable Place find(long handle) {
    int[] known = places != null ? places : index();
    int slot = (int) handle;
    int entry = slot >= 0 && slot < known.length ? known[slot] - 1 : -1;
    if (entry < 0) {
      return null;
    }
    Place first = chunks.get(entry >>> StoredChunk.ROW_BITS);
    int row = entry & (ChunkImage.MAX_ROWS - 1);
    return first.chunk().handle(row) == handle ? new Place(first.table, first.position, row) : null;
  }

  /** Takes the slot of an entity that was alive, after a {@link #find}. */
  long handleIn(int slot) {
    int entry = requireNonNull(places)[slot] - 1;
    return chunks
        .get(entry >>> StoredChunk.ROW_BITS)
        .chunk()
        .handle(entry & (ChunkImage.MAX_ROWS - 1));
  }

  @Override
  public boolean test(long handle) {
    return find(handle) != null;
  }

  void empty(Shelf shelf) {
    generation++;
    shelf.release(image);
    memos.clear();
    places = null;
    chunks.clear();
  }

  private int[] index() {
    int[] index = new int[(int) image.counters.get(Counters.SLOTS)];
    for (TableImage table : image.tables) {
      for (int position = 0; position < table.chunks.size(); position++) {
        ChunkImage chunk = table.chunks.get(position);
        for (int row = 0; row < chunk.count; row++) {
          index[(int) chunk.handle(row)] = (chunks.size() << StoredChunk.ROW_BITS | row) + 1;
        }
        chunks.add(new Place(table, position, 0));
      }
    }
    places = index;
    return index;
  }
}
