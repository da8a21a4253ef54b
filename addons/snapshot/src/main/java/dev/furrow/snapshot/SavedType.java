package dev.furrow.snapshot;

import dev.furrow.Link;
import dev.furrow.MultiComponent;
import dev.furrow.spi.StoredType;
import dev.furrow.spi.image.Columns;
import dev.furrow.spi.image.Piece;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A component or an event, as a file describes it. */
final class SavedType {
  static final Item.Def NO_FIELDS = new Item.Def(Item.Kind.RECORD, "");

  /** Files have their ordinals, so add only at the end. */
  enum Kind {
    /** A record or an enum. */
    VALUE,
    OBJECT,
    LIST,
    LINK,

    /** A transient component. The file has only which entities had it. */
    LOCAL,
    EVENT;

    static final List<Kind> ALL = List.of(values());
  }

  /**
   * One column.
   *
   * @param path its field's name, after those of the records that it is in; empty for a whole enum
   *     or object
   * @param primitive null for a reference
   * @param enumType empty unless it holds ordinals
   */
  record Column(
      String path, @Nullable Primitive primitive, String enumType, List<String> constants) {}

  final String name;
  final Kind kind;

  /** The name of an add-on's key, or null. */
  final @Nullable String key;

  final List<Column> columns;
  final int rowBytes;
  final int references;

  /** By column, as in {@link Columns#places}. */
  final int[] places;

  private @Nullable Tree tree;

  /** A record of a row, or with no def, one column. */
  private record Tree(Item.@Nullable Def def, List<Tree> members, int column) {}

  SavedType(String name, Kind kind, @Nullable String key, List<Column> columns) {
    this.name = name;
    this.kind = kind;
    this.key = key;
    this.columns = columns;
    this.places = new int[columns.size()];
    int bytes = 0;
    int objects = 0;
    for (int i = 0; i < places.length; i++) {
      Primitive primitive = columns.get(i).primitive;
      places[i] = primitive == null ? objects++ : bytes;
      bytes += primitive == null ? 0 : primitive.width;
    }
    this.rowBytes = bytes;
    this.references = objects;
  }

  static Kind kindOf(StoredType type, Shapes shapes) {
    Class<?> own = type.valueClass();
    boolean isLink = Link.class.isAssignableFrom(own);
    if (isLink || MultiComponent.class.isAssignableFrom(own)) {
      if (shapes.isTransient(own)) {
        throw new SnapshotException(
            "Cannot save %s: a link or a multi-component cannot be transient. Keep its values in a transient component."
                .formatted(own.getSimpleName()));
      }
      return isLink ? Kind.LINK : Kind.LIST;
    }
    return shapes.isTransient(own)
        ? Kind.LOCAL
        : own.isRecord() || own.isEnum() ? Kind.VALUE : Kind.OBJECT;
  }

  /** Describes one of this program's types. */
  static SavedType of(Form form, Kind kind, @Nullable String key) {
    List<Column> columns = new ArrayList<>();
    for (Form.Leaf leaf :
        kind == Kind.LINK || kind == Kind.LOCAL ? List.<Form.Leaf>of() : form.leaves) {
      columns.add(
          new Column(
              leaf.path(),
              leaf.primitive(),
              leaf.type().isEnum() ? leaf.type().getName() : "",
              leaf.constants().stream().map(Enum::name).toList()));
    }
    return new SavedType(form.type.getName(), kind, key, columns);
  }

  /** Returns what tells it from a file's other types, but an event of the same class. */
  String id() {
    return key == null ? name : name + "[" + key + "]";
  }

  /** Returns one of an {@link Item}'s values, from a piece that was read as this type. */
  @Nullable Object value(Piece slice, int column, int row) {
    Column own = columns.get(column);
    if (own.primitive == null) {
      return slice.objects[row * references + places[column]];
    }
    long bits =
        own.primitive.get(slice.memory, slice.offset(places[column], own.primitive.width, row));
    return own.enumType.isEmpty()
        ? own.primitive.box(bits)
        : new Item(
            new Item.Def(Item.Kind.ENUM, own.enumType), List.of(own.constants.get((int) bits)));
  }

  /** Does the same for a whole row, whose records are items with no type. */
  @Nullable Object row(Piece slice, int row) {
    if (tree == null) {
      tree = tree(IntStream.range(0, columns.size()).boxed().toList(), 0);
    }
    return value(tree, slice, row);
  }

  private @Nullable Object value(Tree part, Piece slice, int row) {
    if (part.def == null) {
      return value(slice, part.column, row);
    }
    List<@Nullable Object> values = new ArrayList<>(part.members.size());
    part.members.forEach(member -> values.add(value(member, slice, row)));
    return new Item(part.def, values);
  }

  /** Takes columns whose paths agree in their first steps. */
  private Tree tree(List<Integer> some, int steps) {
    Map<String, List<Integer>> byName = new LinkedHashMap<>();
    for (int column : some) {
      String path = columns.get(column).path;
      String[] names = path.isEmpty() ? new String[0] : path.split("\\.", -1);
      if (names.length <= steps && some.size() == 1) {
        return new Tree(null, List.of(), column);
      } else if (names.length <= steps || steps > ItemWriter.MAX_DEPTH) {
        throw SnapshotException.corrupt("the fields of " + name + " overlap");
      }
      byName.computeIfAbsent(names[steps], _ -> new ArrayList<>()).add(column);
    }
    return new Tree(
        new Item.Def(Item.Kind.RECORD, "", List.copyOf(byName.keySet())),
        byName.values().stream().map(members -> tree(members, steps + 1)).toList(),
        -1);
  }
}
