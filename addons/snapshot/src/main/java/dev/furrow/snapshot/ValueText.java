package dev.furrow.snapshot;

import dev.furrow.spi.view.Labels;
import dev.furrow.spi.view.LazyList;
import java.lang.reflect.Array;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Looks at the values of one file, and says briefly what they are. */
record ValueText(List<Item> items) {
  /** Stands for a field, an element or a resource that only the other state has. */
  static final Object MISSING = new Object();

  static final Item.Def LIST = new Item.Def(Item.Kind.FIXED, List.class.getName());
  static final int MAX_TEXT = 60;

  private static final int MAX_VALUES = 6;
  private static final int LEVELS = 2;

  /** Returns a list whose elements are made as they are asked for. */
  static Item list(Item.Def def, int size, IntFunction<@Nullable Object> element) {
    return new Item(def, LazyList.<@Nullable Object>of(size, element));
  }

  /** Follows a reference. Long text comes as text, and an array of primitives as its elements. */
  @Nullable Object open(@Nullable Object value) {
    Object opened = value instanceof Item.Ref(int id) ? items.get(id) : value;
    if (opened instanceof Item(var def, var values)
        && (def.kind() == Item.Kind.CODED || def.kind() == Item.Kind.ARRAY)
        && values.size() == 1) {
      Object only = values.getFirst();
      if (only instanceof String && def.equals(new Item.Def(Item.Kind.CODED, "java.lang.String"))) {
        return only;
      } else if (only != null && only.getClass().isArray()) {
        return list(def, Array.getLength(only), i -> Array.get(only, i));
      }
    }
    return opened;
  }

  String of(@Nullable Object value) {
    return of(value, LEVELS);
  }

  /** Tells apart values that read the same, such as an int and a long. */
  String withType(@Nullable Object value) {
    Object opened = open(value);
    if (opened instanceof Item(var def, _)) {
      return of(value) + " (" + def.kind() + " " + def.type() + ")";
    }
    return opened == null ? "null" : of(value) + " (" + opened.getClass().getSimpleName() + ")";
  }

  private String of(@Nullable Object value, int levels) {
    return switch (open(value)) {
      case null -> "null";
      case Item.Absent _ -> "transient";
      case String text ->
          '"' + (text.length() > MAX_TEXT ? text.substring(0, MAX_TEXT) + "..." : text) + '"';
      case Character letter -> "'" + letter + "'";
      case Item item -> ofItem(item, levels);
      case Object other -> other.equals(MISSING) ? Wording.ABSENT : other.toString();
    };
  }

  private String ofItem(Item item, int levels) {
    String type = Labels.simple(item.def().type());
    List<@Nullable Object> values = item.values();
    return switch (item.def().kind()) {
      case ENUM -> values.isEmpty() ? type : String.valueOf(values.getFirst());
      case CLASS -> type + ".class";
      case RESOURCE, WORLD -> "the " + type;
      case PREFAB -> "the prefab " + item.def().type();
      case LAMBDA -> "a function in " + type;
      case ARRAY, FIXED, CONTAINER -> contents(item, levels);
      case RECORD, OBJECT, CODED ->
          type.isEmpty() && values.isEmpty() ? "present" : type + contents(item, levels);
    };
  }

  private String contents(Item item, int levels) {
    List<String> names = item.def().names();
    int shown = levels == 0 ? 0 : Math.min(MAX_VALUES, item.values().size());
    boolean isMap = item.def().isMap();
    StringJoiner text = isMap ? new StringJoiner(", ", "{", "}") : new StringJoiner(", ", "[", "]");
    for (int i = isMap ? 1 : 0; i < shown; i += isMap ? 2 : 1) {
      String key =
          isMap ? of(item.values().get(i - 1), levels - 1) : i < names.size() ? names.get(i) : null;
      text.add((key == null ? "" : key + "=") + of(item.values().get(i), levels - 1));
    }
    return (shown < item.values().size() ? text.add("...") : text).toString();
  }
}
