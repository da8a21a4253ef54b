package dev.furrow.spi.view;

/** Names and text, as people read them. */
public final class Labels {
  private Labels() {}

  /** Drops a class's package, and the classes that it is in. */
  public static String simple(String name) {
    int start = 0;
    while (start < name.length()
        && Character.isLowerCase(name.charAt(start))
        && name.indexOf('.', start) > 0) {
      start = name.indexOf('.', start) + 1;
    }
    int nested = name.lastIndexOf('$') + 1;
    // A local class has a number before its name.
    while (nested > 0 && nested < name.length() && Character.isDigit(name.charAt(nested))) {
      nested++;
    }
    boolean isNamed = nested < name.length() && Character.isUpperCase(name.charAt(nested));
    return name.substring(isNamed ? Math.max(start, nested) : start);
  }

  /** Escapes whatever a terminal would act on, or would not show. */
  public static String printable(String text) {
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
