package dev.furrow.lab;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * One column of a table.
 *
 * @param name such as {@code position.x}
 * @param constants an enum's, by ordinal; else none
 */
record Field(String name, Class<?> type, Kind kind, List<Enum<?>> constants) {
  static Field of(String name, Class<?> type) {
    if (type.isArray()) {
      throw new IllegalArgumentException(
          "%s is an array, which no cell can hold. Give each value a field, or leave it out."
              .formatted(name));
    }
    return new Field(
        name,
        type,
        Kind.of(type),
        type.isEnum() ? List.of((Enum<?>[]) type.getEnumConstants()) : List.of());
  }

  Field under(String prefix) {
    return new Field(name.isEmpty() ? prefix : prefix + "." + name, type, kind, constants);
  }

  /** Returns whether an empty cell stands for null. */
  boolean isBoxed() {
    return !type.isPrimitive() && kind.width > 0 && kind != Kind.ENUM;
  }

  /** Puts each name that is taken under a prefix, and takes the names that it returns. */
  static List<Field> apartFrom(Set<String> taken, String prefix, List<Field> fields) {
    List<Field> apart = new ArrayList<>();
    for (Field field : fields) {
      Field named = field;
      while (!taken.add(named.name)) {
        named = named.under(prefix);
      }
      apart.add(named);
    }
    return apart;
  }
}
