package dev.furrow.snapshot;

import dev.furrow.Entity;
import dev.furrow.spi.image.LinksImage;
import dev.furrow.spi.image.LogImage;
import dev.furrow.spi.image.MarkKey;
import dev.furrow.spi.image.Piece;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A whole file as names and values, which needs none of the user's classes. Its rows are in pieces
 * of a shelf, which must outlive it. A <b>slice</b> is a piece of up to 1,024 rows that {@link
 * SavedType} can read.
 */
final class Saved {
  /**
   * One kind of bit on rows.
   *
   * @param type null where the entity itself is disabled
   */
  record Mark(MarkKey.Role role, @Nullable SavedType type, String reader) {}

  /**
   * @param marks by kind, the words of each chunk in turn
   */
  record Table(List<SavedType> types, List<Chunk> chunks, Map<Mark, long[]> marks) {}

  /**
   * @param cells by the table's types
   */
  record Chunk(int count, Piece handles, List<Cell> cells) {
    long handle(int row) {
      return handles.memory.getAtIndex(ValueLayout.JAVA_LONG, row);
    }
  }

  /**
   * One type's part of a chunk.
   *
   * @param slices none for a link or a local type; for a list, all rows' values in turn; else one
   * @param sizes for a list, an int for each row
   */
  record Cell(List<Piece> slices, @Nullable Piece sizes) {}

  /** As in {@link LinksImage}. */
  record Links(
      SavedType type,
      IntArrayList sources,
      IntArrayList targets,
      IntArrayList arrivals,
      List<@Nullable Object> values) {
    int arrival(int position) {
      int link = arrivals.get(position);
      if (link < 0 || link >= sources.size()) {
        throw SnapshotException.corrupt("a target has a link that no source has");
      }
      return link;
    }
  }

  /**
   * As in {@link LogImage}.
   *
   * @param removed null unless these are removals, whose type is then {@link Entity}
   */
  record Log(
      SavedType type,
      @Nullable SavedType removed,
      long first,
      long lastTickEnd,
      long earlierTickEnd,
      List<Piece> slices,
      SortedMap<String, Long> cursors) {}

  /** Whether it has only some entities, to be merged, and nothing else. */
  boolean isSelection;

  SortedMap<String, Long> counters = new TreeMap<>();
  final List<SavedType> types = new ArrayList<>();
  final List<Piece> free = new ArrayList<>();
  final List<Mark> readers = new ArrayList<>();
  final List<Table> tables = new ArrayList<>();
  final List<Links> links = new ArrayList<>();
  final List<Log> logs = new ArrayList<>();

  /** By the names of their types, as {@link Item}s' values. */
  final SortedMap<String, @Nullable Object> resources = new TreeMap<>();

  final SortedMap<String, @Nullable Object> extensions = new TreeMap<>();
  List<Item> items = List.of();

  long count() {
    return tables.stream().flatMap(table -> table.chunks.stream()).mapToLong(Chunk::count).sum();
  }
}
