package dev.furrow.snapshot;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.furrow.spi.image.ChunkImage;
import dev.furrow.spi.image.Counters;
import dev.furrow.spi.image.MarkKey;
import dev.furrow.spi.image.Marks;
import dev.furrow.spi.image.Piece;
import dev.furrow.spi.image.Shelf;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file as a {@link Saved}, and refuses what is malformed. {@link ImageWriter} is its
 * mirror.
 */
final class SavedReader {
  private static final int MAX_COLUMNS = 256;
  private static final List<MarkKey.Role> ROLES = List.of(MarkKey.Role.values());

  private final Input in;
  private final Shelf shelf;
  private final Saved saved = new Saved();
  private final long[] scratch = new long[ChunkImage.MAX_ROWS];

  /** Handles and rows with no fields take few bytes, so this bounds what they may claim. */
  private long handlesLeft;

  private SavedReader(Input in, Shelf shelf) {
    this.in = in;
    this.shelf = shelf;
  }

  /**
   * @param isWhole whether anything after the snapshot is an error
   */
  static Saved read(InputStream source, Shelf shelf, boolean isWhole) throws IOException {
    Saved saved = new SavedReader(new Input(source, Frames.SNAPSHOT, "snapshot"), shelf).read();
    if (isWhole && source.read() >= 0) {
      throw SnapshotException.corrupt("there are bytes after its end");
    }
    return saved;
  }

  private Saved read() throws IOException {
    saved.isSelection = in.count(1) == 1;
    saved.counters = counters();
    handlesLeft = Math.min(1 << 30, saved.counters.getOrDefault(Counters.SLOTS, 0L));
    for (long left = in.count(); left > 0; left--) {
      saved.types.add(type());
    }
    for (long left = in.count(); left > 0; left--) {
      saved.free.add(handles());
      require(
          left == 1 || saved.free.getLast().count == ChunkImage.MAX_ROWS,
          "a page of free slots is not full");
    }
    for (long left = in.count(); left > 0; left--) {
      saved.readers.add(mark());
      require(saved.readers.getLast().role() != MarkKey.Role.DISABLED, "a reader reads no changes");
    }
    for (long left = in.count(); left > 0; left--) {
      saved.tables.add(table());
    }
    for (long left = in.count(); left > 0; left--) {
      saved.links.add(links());
    }
    for (long left = in.count(); left > 0; left--) {
      saved.logs.add(log());
    }
    for (SortedMap<String, @Nullable Object> roots : List.of(saved.resources, saved.extensions)) {
      for (long left = in.count(); left > 0; left--) {
        require(roots.put(in.text(), in.value()) == null, "it has a resource or an add-on twice");
      }
    }
    saved.items = in.items();
    in.finish();
    return saved;
  }

  private SortedMap<String, Long> counters() throws IOException {
    SortedMap<String, Long> counters = new TreeMap<>();
    for (long left = in.count(); left > 0; left--) {
      counters.put(in.text(), in.bits(Primitive.LONG));
    }
    return counters;
  }

  private SavedType type() throws IOException {
    String name = in.text();
    SavedType.Kind kind = in.oneOf(SavedType.Kind.ALL);
    List<String> key = in.texts();
    List<SavedType.Column> columns = new ArrayList<>();
    for (int left = in.count(MAX_COLUMNS); left > 0; left--) {
      String path = in.text();
      int code = in.count(Primitive.ALL.size());
      SavedType.Column column =
          new SavedType.Column(
              path, code == 0 ? null : Primitive.ALL.get(code - 1), in.text(), in.texts());
      require(
          column.enumType().isEmpty()
              || column.primitive() == Primitive.BYTE
              || column.primitive() == Primitive.SHORT,
          "an enum has no ordinals");
      columns.add(column);
    }
    return new SavedType(name, kind, key.isEmpty() ? null : key.getFirst(), columns);
  }

  private SavedType component() throws IOException {
    return asComponent(in.oneOf(saved.types));
  }

  private @Nullable SavedType componentOrNone() throws IOException {
    int number = in.count(saved.types.size());
    return number == 0 ? null : asComponent(saved.types.get(number - 1));
  }

  private static SavedType asComponent(SavedType type) {
    require(type.kind != SavedType.Kind.EVENT, "an event is used as a component");
    return type;
  }

  private Saved.Mark mark() throws IOException {
    Saved.Mark mark = new Saved.Mark(in.oneOf(ROLES), componentOrNone(), in.text());
    require(mark.type() != null || mark.role() == MarkKey.Role.DISABLED, "a reader has no type");
    return mark;
  }

  private Saved.Table table() throws IOException {
    Saved.Table table =
        new Saved.Table(new ArrayList<>(), new ArrayList<>(), new LinkedHashMap<>());
    for (int left = in.count(saved.types.size()); left > 0; left--) {
      table.types().add(component());
    }
    require(Set.copyOf(table.types()).size() == table.types().size(), "a table has one type twice");
    for (long left = in.count(); left > 0; left--) {
      Piece handles = handles();
      require(
          left == 1 || handles.count == ChunkImage.MAX_ROWS, "a chunk before the last is not full");
      Saved.Chunk chunk = new Saved.Chunk((int) handles.count, handles, new ArrayList<>());
      for (SavedType type : table.types()) {
        chunk.cells().add(cell(type, chunk.count()));
      }
      table.chunks().add(chunk);
    }
    require(!table.chunks().isEmpty(), "a table is empty");
    for (long left = in.count(); left > 0; left--) {
      Saved.Mark mark = mark();
      long[] words = new long[table.chunks().size() * Marks.WORDS];
      for (int word = 0; word < words.length; word++) {
        words[word] = in.bits(Primitive.LONG);
      }
      table.marks().put(mark, words);
    }
    return table;
  }

  private Saved.Cell cell(SavedType type, int count) throws IOException {
    if (type.kind == SavedType.Kind.LINK || type.kind == SavedType.Kind.LOCAL) {
      return new Saved.Cell(List.of(), null);
    } else if (type.kind != SavedType.Kind.LIST) {
      return new Saved.Cell(List.of(slice(type, count)), null);
    }
    Piece sizes = rows(count, Integer.BYTES);
    in.column(Primitive.INT, sizes.memory, 0, count);
    List<Piece> slices = slices(type);
    long left = slices.stream().mapToLong(slice -> slice.count).sum();
    for (int row = 0; row < count; row++) {
      require(sizes.memory.getAtIndex(JAVA_INT, row) >= 0, "a list has a negative size");
      left -= sizes.memory.getAtIndex(JAVA_INT, row);
    }
    require(left == 0, "the sizes of some lists do not add up");
    return new Saved.Cell(slices, sizes);
  }

  private Piece handles() throws IOException {
    int count = in.count(ChunkImage.MAX_ROWS);
    handlesLeft -= count;
    require(count > 0 && handlesLeft >= 0, "it has more handles than slots, or an empty chunk");
    Piece handles = rows(count, Long.BYTES);
    if (in.count(ImageWriter.SPACED) == ImageWriter.LISTED) {
      in.column(Primitive.LONG, handles.memory, 0, count);
      return handles;
    }
    long first = in.bits(Primitive.LONG);
    long step = in.bits(Primitive.LONG);
    for (int row = 0; row < count; row++) {
      scratch[row] = first + row * step;
    }
    MemorySegment.copy(scratch, 0, handles.memory, JAVA_LONG, 0, count);
    return handles;
  }

  private Piece rows(int count, int stride) {
    Piece piece = shelf.allocate((long) count * stride, 0);
    piece.count = count;
    piece.stride = stride;
    return piece;
  }

  private List<Piece> slices(SavedType type) throws IOException {
    List<Piece> slices = new ArrayList<>();
    for (int count = in.count(ChunkImage.MAX_ROWS);
        count > 0;
        count = in.count(ChunkImage.MAX_ROWS)) {
      slices.add(slice(type, count));
    }
    return slices;
  }

  private Piece slice(SavedType type, int count) throws IOException {
    Piece slice = shelf.allocate((long) count * type.rowBytes, count * type.references);
    slice.count = count;
    slice.pitch = count;
    for (int i = 0; i < type.columns.size(); i++) {
      SavedType.Column column = type.columns.get(i);
      Primitive primitive = column.primitive();
      for (int row = 0; primitive == null && row < count; row++) {
        slice.objects[row * type.references + type.places[i]] = in.value();
      }
      if (primitive != null) {
        long at = slice.offset(type.places[i], primitive.width, 0);
        in.column(primitive, slice.memory, at, count);
        int limit = primitive == Primitive.BOOLEAN ? 2 : column.constants().size();
        for (int row = 0;
            (primitive == Primitive.BOOLEAN || !column.enumType().isEmpty()) && row < count;
            row++) {
          long bits = primitive.get(slice.memory, at + (long) row * primitive.width);
          require(bits >= 0 && bits < limit, "a boolean or an enum is out of range");
        }
      }
    }
    return slice;
  }

  private Saved.Links links() throws IOException {
    Saved.Links links =
        new Saved.Links(
            component(),
            new IntArrayList(),
            new IntArrayList(),
            new IntArrayList(),
            new ArrayList<>());
    require(links.type().kind == SavedType.Kind.LINK, "it has links of a type that is none");
    for (long left = in.count(); left > 0; left--) {
      links.sources().add((int) in.bits(Primitive.INT));
      links.targets().add((int) in.bits(Primitive.INT));
      links.arrivals().add((int) in.bits(Primitive.INT));
      links.values().add(in.value());
    }
    return links;
  }

  private Saved.Log log() throws IOException {
    SavedType type = in.oneOf(saved.types);
    require(type.kind == SavedType.Kind.EVENT, "it has events of a type that is none");
    return new Saved.Log(
        type, componentOrNone(), in.count(), in.count(), in.count(), slices(type), counters());
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw SnapshotException.corrupt(problem);
    }
  }
}
