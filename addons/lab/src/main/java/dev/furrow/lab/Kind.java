package dev.furrow.lab;

import dev.furrow.Entity;
import java.util.List;

/** What a column holds, and how many bytes each of its values takes. */
enum Kind {
  BOOLEAN(1, boolean.class, Boolean.class),
  BYTE(1, byte.class, Byte.class),
  SHORT(2, short.class, Short.class),
  CHAR(2, char.class, Character.class),
  INT(4, int.class, Integer.class),
  LONG(8, long.class, Long.class),
  FLOAT(4, float.class, Float.class),
  DOUBLE(8, double.class, Double.class),
  ENUM(2),
  ENTITY(8, Entity.class),
  TEXT(0, String.class),

  /** Any other object. It is written as its text, and cannot be read. */
  OTHER(0);

  final int width;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<Class<?>> types;

  Kind(int width, Class<?>... types) {
    this.width = width;
    this.types = List.of(types);
  }

  static Kind of(Class<?> type) {
    for (Kind kind : values()) {
      if (kind.types.contains(type)) {
        return kind;
      }
    }
    return type.isEnum() ? ENUM : OTHER;
  }

  boolean isWhole() {
    return this == BYTE || this == SHORT || this == INT || this == LONG;
  }

  boolean isFraction() {
    return this == FLOAT || this == DOUBLE;
  }

  boolean isNumber() {
    return isWhole() || isFraction();
  }

  /** Returns whether its values are written as text. */
  boolean isText() {
    return !isNumber() && this != BOOLEAN;
  }
}
