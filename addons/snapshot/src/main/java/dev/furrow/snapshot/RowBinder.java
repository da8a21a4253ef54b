package dev.furrow.snapshot;

import dev.furrow.Entity;
import dev.furrow.spi.image.Piece;
import dev.furrow.spi.image.Shelf;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns the rows of a saved type into those of this program's. Where the fields are the same it
 * copies columns; else it builds each value, so that migrations have one meaning for rows and for
 * objects.
 */
@SuppressWarnings("EnumOrdinal") // Columns hold ordinals.
final class RowBinder {
  final Form form;

  private final SavedType saved;
  private final Known known;
  private final ItemBinder items;
  private final @Nullable UnaryOperator<Entity> handles;

  /** By leaf, its saved column; null if values must be built. */
  private final int @Nullable [] sources;

  /** By leaf of an enum, the ordinals by saved ordinal, and -1 for a constant that has gone. */
  private final Map<Integer, int[]> ordinals = new HashMap<>();

  /**
   * @param handles null if they stay as they are
   */
  RowBinder(
      SavedType saved,
      Form form,
      Known known,
      ItemBinder items,
      @Nullable UnaryOperator<Entity> handles) {
    this.saved = saved;
    this.form = form;
    this.known = known;
    this.items = items;
    this.handles = handles;
    this.sources = match();
  }

  /**
   * Returns the rows of some slices as one piece, side by side if there is a stride, and frees the
   * slices.
   */
  Piece bind(List<Piece> slices, int stride, boolean isSideBySide, Shelf shelf) {
    long count = slices.stream().mapToLong(slice -> slice.count).sum();
    Piece rows = shelf.allocate(count * stride, Math.toIntExact(count * form.references.size()));
    rows.count = count;
    rows.stride = stride;
    rows.pitch = isSideBySide ? 0 : (int) count;
    if (isSideBySide) {
      rows.memory.fill((byte) 0);
    }
    long done = 0;
    for (Piece slice : slices) {
      for (int leaf = 0; sources != null && leaf < sources.length; leaf++) {
        copy(slice, sources[leaf], leaf, rows, done);
      }
      for (int row = 0; sources == null && row < slice.count; row++) {
        form.write(rows, done + row, value(saved.row(slice, row)));
      }
      if (sources != null) {
        checkNulls(rows, done, slice.count);
      }
      done += slice.count;
      shelf.release(slice);
    }
    return rows;
  }

  /** Takes one of an {@link Item}'s values. */
  Object value(@Nullable Object value) {
    Object bound = items.bind(value, form.type, Shape.nameOf(form.type));
    if (bound == null) {
      throw SnapshotException.corrupt("a " + Shape.nameOf(form.type) + " is null");
    }
    return bound;
  }

  /** Copying columns runs no constructor, and one may refuse a null. */
  private void checkNulls(Piece rows, long first, long count) {
    for (Form.Leaf leaf : form.references) {
      for (long row = first; row < first + count; row++) {
        if (rows.objects[form.referenceAt(leaf, row)] == null) {
          var _ = form.read(rows, row, UnaryOperator.identity());
        }
      }
    }
  }

  private int @Nullable [] match() {
    if (saved.columns.size() != form.leaves.size()
        || saved.kind == SavedType.Kind.OBJECT
        || known.migration.movesFieldsOf(form.records.keySet())) {
      return null;
    }
    List<String> paths = saved.columns.stream().map(SavedType.Column::path).toList();
    int[] found = new int[form.leaves.size()];
    for (int i = 0; i < found.length; i++) {
      Form.Leaf leaf = form.leaves.get(i);
      found[i] = paths.indexOf(leaf.path());
      SavedType.Column column = found[i] < 0 ? null : saved.columns.get(found[i]);
      if (column == null
          || (leaf.type().isEnum()
              ? column.enumType().isEmpty()
              : column.primitive() != leaf.primitive() || !column.enumType().isEmpty())) {
        return null;
      } else if (leaf.type().isEnum()) {
        ordinals.put(
            i,
            column.constants().stream()
                .mapToInt(name -> {
                  Enum<?> constant = known.findConstant(leaf.type(), name);
                  return constant != null ? constant.ordinal() : -1;
                })
                .toArray());
      }
    }
    return found;
  }

  private void copy(Piece slice, int column, int position, Piece rows, long first) {
    Form.Leaf leaf = form.leaves.get(position);
    Primitive from = saved.columns.get(column).primitive();
    Primitive to = leaf.primitive();
    if (from == null || to == null) {
      for (int row = 0; row < slice.count; row++) {
        rows.objects[form.referenceAt(leaf, first + row)] =
            items.bind(saved.value(slice, column, row), leaf.genericType(), leaf.label());
      }
      return;
    }
    long at = slice.offset(saved.places[column], from.width, 0);
    int[] mapped = ordinals.get(position);
    UnaryOperator<Entity> remap = to == Primitive.ENTITY ? handles : null;
    if (mapped == null && remap == null && rows.pitch > 0) {
      MemorySegment.copy(
          slice.memory, at, rows.memory, leaf.offset(rows, first), slice.count * to.width);
      return;
    }
    for (int row = 0; row < slice.count; row++) {
      long bits = from.get(slice.memory, at + (long) row * from.width);
      if (mapped != null) {
        bits =
            mapped[(int) bits] >= 0
                ? mapped[(int) bits]
                : known
                    .constant(leaf.type(), saved.columns.get(column).constants().get((int) bits))
                    .ordinal();
      }
      to.set(
          rows.memory,
          leaf.offset(rows, first + row),
          remap == null ? bits : remap.apply(new Entity(bits)).bits());
    }
  }
}
