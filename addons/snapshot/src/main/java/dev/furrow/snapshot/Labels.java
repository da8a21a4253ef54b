package dev.furrow.snapshot;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/** Names from a file, as people read them. */
final class Labels {
  static final String ABSENT = "absent";

  private Labels() {}

  /** Drops a class's package, and the classes that it is in. */
  static String simple(String name) {
    int start = 0;
    while (start < name.length()
        && Character.isLowerCase(name.charAt(start))
        && name.indexOf('.', start) > 0) {
      start = name.indexOf('.', start) + 1;
    }
    int nested = name.lastIndexOf('$') + 1;
    boolean isNamed = nested < name.length() && Character.isUpperCase(name.charAt(nested));
    return name.substring(isNamed ? Math.max(start, nested) : start);
  }

  /** An add-on's type goes by its key, which is the name of the user's logic or tag. */
  static String simple(SavedType type) {
    return type.key == null || type.key.isEmpty()
        ? simple(type.name)
        : Stream.of(type.key.split(";", -1)).map(Labels::simple).collect(joining(";"));
  }

  /** Joins two parts of the way to a value. */
  static String join(String outer, String inner) {
    return outer.isEmpty() || inner.isEmpty() || inner.startsWith("[") || inner.startsWith("(")
        ? outer + (inner.startsWith("(") && !outer.isEmpty() ? " " : "") + inner
        : outer + "." + inner;
  }

  /** Escapes whatever a terminal would act on, or would not show. */
  static String printable(String text) {
    StringBuilder safe = new StringBuilder();
    text.codePoints()
        .forEach(point -> {
          switch (Character.getType(point)) {
            case Character.CONTROL,
                Character.FORMAT,
                Character.SURROGATE,
                Character.LINE_SEPARATOR,
                Character.PARAGRAPH_SEPARATOR ->
                Character.toString(point)
                    .chars()
                    .forEach(unit -> safe.append("\\u%04x".formatted(unit)));
            default -> safe.appendCodePoint(point);
          }
        });
    return safe.toString();
  }
}
