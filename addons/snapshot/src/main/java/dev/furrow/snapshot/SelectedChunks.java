package dev.furrow.snapshot;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.furrow.spi.StoredType;
import dev.furrow.spi.image.ChunkImage;
import dev.furrow.spi.image.Marks;
import dev.furrow.spi.image.Piece;
import dev.furrow.spi.image.Shelf;
import dev.furrow.spi.image.TableImage;
import java.lang.foreign.MemorySegment;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Some rows of a view, packed into chunks. Each is good until the next is got. */
final class SelectedChunks extends AbstractList<ChunkImage> {
  /**
   * @param chunk its position in the table
   */
  record Row(TableImage table, int chunk, int row) {
    boolean isMarked(Marks marks) {
      return (marks.words[chunk * Marks.WORDS + row / Long.SIZE] >>> row & 1) != 0;
    }

    boolean sharesChunkWith(Row other) {
      return table.equals(other.table) && chunk == other.chunk;
    }
  }

  private final Shapes shapes;
  private final Shelf shelf;
  private final List<StoredType> types;
  private final List<Row> rows;
  private final List<Piece> taken = new ArrayList<>();

  /**
   * @param rows in storage order
   */
  SelectedChunks(Shapes shapes, Shelf shelf, List<StoredType> types, List<Row> rows) {
    this.shapes = shapes;
    this.shelf = shelf;
    this.types = types;
    this.rows = rows;
  }

  @Override
  public int size() {
    return Math.ceilDiv(rows.size(), ChunkImage.MAX_ROWS);
  }

  @Override
  public ChunkImage get(int position) {
    taken.forEach(shelf::release);
    taken.clear();
    int first = position * ChunkImage.MAX_ROWS;
    List<Row> own = rows.subList(first, Math.min(rows.size(), first + ChunkImage.MAX_ROWS));
    ChunkImage chunk = new ChunkImage();
    chunk.handles = take((long) own.size() * Long.BYTES, 0);
    chunk.handles.count = own.size();
    chunk.values = new Piece[types.size()];
    chunk.sizes = new Piece[types.size()];
    for (int from = 0, to = 0; from < own.size(); from = to) {
      while (to < own.size() && own.get(to).sharesChunkWith(own.get(from))) {
        to++;
      }
      append(own.subList(from, to), chunk, own.size());
    }
    return chunk;
  }

  /** Takes rows of one chunk. */
  private void append(List<Row> some, ChunkImage chunk, int capacity) {
    TableImage table = some.getFirst().table;
    ChunkImage source = table.chunks.get(some.getFirst().chunk);
    for (int i = 0; i < some.size(); i++) {
      requireNonNull(chunk.handles)
          .memory
          .setAtIndex(JAVA_LONG, chunk.count + i, source.handle(some.get(i).row));
    }
    for (int type = 0; type < types.size(); type++) {
      int position = table.types.indexOf(types.get(type));
      Piece values = source.values[position];
      Piece sizes = source.sizes[position];
      if (sizes != null) {
        Piece ownSizes =
            Objects.requireNonNullElseGet(
                chunk.sizes[type], () -> take((long) capacity * Integer.BYTES, 0));
        chunk.sizes[type] = ownSizes;
        chunk.values[type] =
            appendLists(some, sizes, requireNonNull(values), ownSizes, chunk.values[type]);
      } else if (values != null) {
        Form form = shapes.formOf(types.get(type).valueClass());
        Piece own =
            Objects.requireNonNullElseGet(
                chunk.values[type],
                () -> take((long) capacity * form.rowBytes, capacity * form.references.size()));
        own.pitch = capacity;
        chunk.values[type] = own;
        appendValues(some, form, values, own);
      }
    }
    chunk.count += some.size();
  }

  private static void appendValues(List<Row> some, Form form, Piece from, Piece to) {
    for (Form.Leaf leaf : form.leaves) {
      Primitive primitive = leaf.primitive();
      for (int i = 0; i < some.size(); i++) {
        int row = some.get(i).row;
        if (primitive == null) {
          to.objects[form.referenceAt(leaf, to.count + i)] =
              from.objects[form.referenceAt(leaf, row)];
        } else {
          primitive.set(
              to.memory,
              leaf.offset(to, to.count + i),
              primitive.get(from.memory, leaf.offset(from, row)));
        }
      }
    }
    to.count += some.size();
  }

  /** Returns the piece that now has all the values. */
  private Piece appendLists(
      List<Row> some, Piece sizes, Piece from, Piece ownSizes, @Nullable Piece earlier) {
    long[] starts = new long[(int) sizes.count + 1];
    for (int row = 0; row < sizes.count; row++) {
      starts[row + 1] = starts[row] + sizes.memory.getAtIndex(JAVA_INT, row);
    }
    long more = some.stream().mapToLong(each -> starts[each.row + 1] - starts[each.row]).sum();
    Piece to = withRoom(earlier, more, from.stride);
    for (Row each : some) {
      long size = starts[each.row + 1] - starts[each.row];
      ownSizes.memory.setAtIndex(JAVA_INT, ownSizes.count++, (int) size);
      MemorySegment.copy(
          from.memory,
          starts[each.row] * from.stride,
          to.memory,
          to.count * to.stride,
          size * to.stride);
      to.count += size;
    }
    return to;
  }

  private Piece withRoom(@Nullable Piece earlier, long more, int stride) {
    long count = earlier == null ? 0 : earlier.count;
    long bytes = (count + more) * stride;
    if (earlier != null && earlier.memory.byteSize() >= bytes) {
      return earlier;
    }
    // In few sizes, so that the shelf can use them again.
    Piece larger = take(Long.highestOneBit(bytes) * 2, 0);
    larger.count = count;
    larger.stride = stride;
    if (earlier != null) {
      MemorySegment.copy(earlier.memory, 0, larger.memory, 0, count * stride);
    }
    return larger;
  }

  private Piece take(long bytes, int references) {
    taken.add(shelf.allocate(bytes, references));
    return taken.getLast();
  }
}
