package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Entity;
import dev.furrow.spi.image.Columns;
import dev.furrow.spi.image.Piece;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a component or an event as this program has it, and the way between them and its
 * values.
 */
final class Form {
  /**
   * One column.
   *
   * @param primitive null for a reference; for an enum, that of its ordinals
   * @param constants empty unless it is an enum
   * @param label names it in errors
   */
  record Leaf(
      String path,
      Class<?> type,
      Type genericType,
      @Nullable Primitive primitive,
      List<Enum<?>> constants,
      int place,
      String label) {
    long offset(Piece piece, long row) {
      return piece.offset(place, requireNonNull(primitive).width, row);
    }
  }

  final Class<?> type;
  final List<Leaf> leaves = new ArrayList<>();
  final List<Leaf> references = new ArrayList<>();

  /** The records that it is made of, with itself. */
  final Map<Class<?>, Shape> records = new HashMap<>();

  final int rowBytes;

  /** Whether snapshots need not look inside its references. */
  final boolean isFlat;

  private final Columns columns;

  Form(Class<?> type, Columns columns, Shapes shapes) {
    this.type = type;
    this.columns = columns;
    this.rowBytes = columns.rowBytes();
    flatten(type, type, "", shapes);
    this.isFlat =
        shapes.isTransient(type)
            || references.stream().allMatch(leaf -> shapes.holdsFlat(leaf.type));
  }

  /** Builds a row's value. Its references go through a function. */
  Object read(Piece piece, long row, UnaryOperator<Object> viaReference) {
    return requireNonNull(read(type, leaves.iterator(), piece, row, viaReference));
  }

  void write(Piece piece, long row, Object value) {
    write(type, value, leaves.iterator(), piece, row);
  }

  int referenceAt(Leaf leaf, long row) {
    return (int) row * references.size() + leaf.place;
  }

  private @Nullable Object read(
      Class<?> part,
      Iterator<Leaf> left,
      Piece piece,
      long row,
      UnaryOperator<Object> viaReference) {
    Shape record = records.get(part);
    if (record != null) {
      @Nullable Object[] arguments = new Object[record.members.size()];
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] = read(record.members.get(i).type, left, piece, row, viaReference);
      }
      return record.construct(arguments);
    }
    Leaf leaf = left.next();
    if (leaf.primitive == null) {
      Object reference = piece.objects[referenceAt(leaf, row)];
      return reference == null ? null : viaReference.apply(reference);
    }
    long bits = leaf.primitive.get(piece.memory, leaf.offset(piece, row));
    return leaf.type.isEnum() ? leaf.constants.get((int) bits) : leaf.primitive.box(bits);
  }

  @SuppressWarnings("EnumOrdinal") // A column holds ordinals.
  private void write(
      Class<?> part, @Nullable Object value, Iterator<Leaf> left, Piece piece, long row) {
    if (value == null && (part.isRecord() || part.isEnum())) {
      throw new SnapshotException(
          "A %s in %s was saved as null, which cannot be stored. Declare a conversion."
              .formatted(part.getSimpleName(), type.getSimpleName()));
    }
    Shape record = records.get(part);
    if (record != null) {
      record.members.forEach(
          member -> write(member.type, member.get(requireNonNull(value)), left, piece, row));
      return;
    }
    Leaf leaf = left.next();
    if (leaf.primitive == null) {
      piece.objects[referenceAt(leaf, row)] = value;
    } else {
      leaf.primitive.set(
          piece.memory,
          leaf.offset(piece, row),
          value instanceof Enum<?> constant
              ? constant.ordinal()
              : Primitive.bits(requireNonNull(value)));
    }
  }

  /** Goes in the engine's order. An entity is a record of one long there, and one column here. */
  private void flatten(Class<?> part, Type generic, String path, Shapes shapes) {
    if (part.isRecord() && part != Entity.class) {
      Shape record = shapes.asRecord(part);
      records.put(part, record);
      record.members.forEach(member ->
          flatten(
              member.type,
              member.genericType,
              path.isEmpty() ? member.name : path + "." + member.name,
              shapes));
      return;
    }
    int width = columns.widths().get(leaves.size());
    Primitive primitive =
        width == 0
            ? null
            : !part.isEnum() ? Primitive.of(part) : width == 1 ? Primitive.BYTE : Primitive.SHORT;
    List<Enum<?>> constants =
        part.isEnum()
            ? Stream.of(part.getEnumConstants()).<Enum<?>>map(Enum.class::cast).toList()
            : List.of();
    String label = Shape.nameOf(type) + (path.isEmpty() ? "" : "." + path);
    Leaf leaf =
        new Leaf(
            path, part, generic, primitive, constants, columns.places().get(leaves.size()), label);
    leaves.add(leaf);
    if (primitive == null) {
      references.add(leaf);
    }
  }
}
