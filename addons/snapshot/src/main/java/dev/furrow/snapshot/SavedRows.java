package dev.furrow.snapshot;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.furrow.Entity;
import dev.furrow.spi.image.ChunkImage;
import dev.furrow.spi.image.MarkKey;
import dev.furrow.spi.image.Marks;
import dev.furrow.spi.image.Piece;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongFunction;
import org.eclipse.collections.impl.map.mutable.primitive.IntLongHashMap;
import org.jspecify.annotations.Nullable;

/** The entities of one file, found by name and by slot, and not by their positions in it. */
final class SavedRows {
  /** A {@link Saved.Mark} that another file can have too. */
  record Bit(MarkKey.Role role, String type, String reader) {
    static Bit of(Saved.Mark mark) {
      return new Bit(mark.role(), mark.type() == null ? "" : mark.type().id(), mark.reader());
    }
  }

  /**
   * A chunk, with what it needs of its table.
   *
   * @param number its position in that
   * @param columns by id, the positions of the table's types
   */
  record Block(
      Saved.Table table, int number, SortedMap<String, Integer> columns, Map<Bit, long[]> bits) {
    Saved.Chunk chunk() {
      return table.chunks().get(number);
    }

    Entity entity(int row) {
      return new Entity(chunk().handle(row));
    }

    long word(Bit bit, int word) {
      long[] words = bits.get(bit);
      return words == null ? 0 : words[number * Marks.WORDS + word];
    }

    boolean has(Bit bit, int row) {
      return (word(bit, row / Long.SIZE) >>> row & 1) != 0;
    }
  }

  record Row(Block block, int row) {
    Entity entity() {
      return block.entity(row);
    }
  }

  /** In storage order. */
  final List<Block> blocks = new ArrayList<>();

  private final Map<Long, Block> byFirstHandle = new HashMap<>();
  private final IdentityHashMap<Saved.Cell, Lists> lists = new IdentityHashMap<>();

  /** By slot, a block's position times the rows of a chunk, plus a row. Few diffs need it. */
  private @Nullable IntLongHashMap index;

  /**
   * @param starts by row, the position of its first value
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Lists(long[] starts, LongFunction<@Nullable Object> values) {}

  SavedRows(Saved saved) {
    for (Saved.Table table : saved.tables) {
      SortedMap<String, Integer> columns = new TreeMap<>();
      for (int i = 0; i < table.types().size(); i++) {
        columns.put(table.types().get(i).id(), i);
      }
      Map<Bit, long[]> bits = new LinkedHashMap<>();
      table.marks().forEach((mark, words) -> bits.put(Bit.of(mark), words));
      for (int number = 0; number < table.chunks().size(); number++) {
        blocks.add(new Block(table, number, columns, bits));
        byFirstHandle.put(table.chunks().get(number).handle(0), blocks.getLast());
      }
    }
  }

  /** Returns the block that has the same entities in the same rows as another file's, if any. */
  @Nullable Block twinOf(Block other) {
    Block own = byFirstHandle.get(other.chunk().handle(0));
    return own != null && areEqual(own.chunk().handles(), other.chunk().handles(), Long.BYTES)
        ? own
        : null;
  }

  @Nullable Row find(Entity entity) {
    Row found = inSlot((int) entity.bits());
    return found != null && found.entity().equals(entity) ? found : null;
  }

  /** A selection may link to a slot that it does not have, whose generation is then unknown. */
  Entity entityIn(int slot) {
    Row row = inSlot(slot);
    return row != null ? row.entity() : new Entity(Integer.toUnsignedLong(slot));
  }

  @Nullable Row inSlot(int slot) {
    if (index == null) {
      index = new IntLongHashMap(blocks.stream().mapToInt(block -> block.chunk().count()).sum());
      for (int i = 0; i < blocks.size(); i++) {
        Saved.Chunk chunk = blocks.get(i).chunk();
        for (int row = 0; row < chunk.count(); row++) {
          index.put((int) chunk.handle(row), (long) i * ChunkImage.MAX_ROWS + row);
        }
      }
    }
    long at = index.getIfAbsent(slot, -1);
    return at < 0
        ? null
        : new Row(blocks.get((int) (at / ChunkImage.MAX_ROWS)), (int) (at % ChunkImage.MAX_ROWS));
  }

  /** Returns a component as one of an {@link Item}'s values. A transient one is missing. */
  @Nullable Object value(Row at, String id) {
    Integer column = at.block.columns.get(id);
    if (column == null) {
      return ValueText.MISSING;
    }
    SavedType type = at.block.table.types().get(column);
    Saved.Cell cell = at.block.chunk().cells().get(column);
    return switch (type.kind) {
      case LOCAL -> ValueText.MISSING;
      case LINK -> new Item(SavedType.NO_FIELDS, List.of());
      case LIST -> {
        Lists all = lists.computeIfAbsent(cell, _ -> listsOf(type, cell, at.block.chunk().count()));
        long start = all.starts[at.row];
        int size = (int) (all.starts[at.row + 1] - start);
        yield ValueText.list(ValueText.LIST, size, i -> all.values.apply(start + i));
      }
      default -> type.row(cell.slices().getFirst(), at.row);
    };
  }

  /** Returns the rows of some slices, by their position among them all. */
  static LongFunction<@Nullable Object> rowsOf(SavedType type, List<Piece> slices) {
    long[] starts = new long[slices.size()];
    for (int i = 1; i < starts.length; i++) {
      starts[i] = starts[i - 1] + slices.get(i - 1).count;
    }
    return position -> {
      int found = Arrays.binarySearch(starts, position);
      int slice = found >= 0 ? found : -found - 2;
      return type.row(slices.get(slice), (int) (position - starts[slice]));
    };
  }

  /** Returns whether two pieces have the same bytes. */
  static boolean areEqual(Piece left, Piece right, int rowBytes) {
    long bytes = left.count * rowBytes;
    return left.count == right.count
        && MemorySegment.mismatch(left.memory, 0, bytes, right.memory, 0, bytes) < 0;
  }

  /** Returns true only if their rows are equal. If it cannot tell at a glance, it returns false. */
  static boolean arePlainlyEqual(
      SavedType leftType, List<Piece> left, SavedType rightType, List<Piece> right) {
    if (leftType.kind != rightType.kind
        || !leftType.columns.equals(rightType.columns)
        || left.size() != right.size()) {
      return false;
    }
    for (int slice = 0; slice < left.size(); slice++) {
      Piece one = left.get(slice);
      Piece other = right.get(slice);
      if (!areEqual(one, other, leftType.rowBytes)) {
        return false;
      }
      for (int i = 0; i < one.count * leftType.references; i++) {
        if (one.objects[i] instanceof Item.Ref
            || !Objects.equals(one.objects[i], other.objects[i])) {
          return false;
        }
      }
    }
    return true;
  }

  private static Lists listsOf(SavedType type, Saved.Cell cell, int count) {
    MemorySegment sizes = Objects.requireNonNull(cell.sizes()).memory;
    long[] starts = new long[count + 1];
    for (int row = 0; row < count; row++) {
      starts[row + 1] = starts[row] + sizes.getAtIndex(JAVA_INT, row);
    }
    return new Lists(starts, rowsOf(type, cell.slices()));
  }
}
