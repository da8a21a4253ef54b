package dev.furrow.snapshot;

import static java.util.stream.Collectors.joining;

import dev.furrow.spi.view.Labels;
import java.util.stream.Stream;

/** The words for a file's types and values. */
final class Wording {
  static final String ABSENT = "absent";

  private Wording() {}

  /** An add-on's type goes by its key, which is the name of the user's logic or tag. */
  static String simple(SavedType type) {
    return type.key == null || type.key.isEmpty()
        ? Labels.simple(type.name)
        : Stream.of(type.key.split(";", -1)).map(Labels::simple).collect(joining(";"));
  }

  /** Joins two parts of the way to a value. */
  static String join(String outer, String inner) {
    return outer.isEmpty() || inner.isEmpty() || inner.startsWith("[") || inner.startsWith("(")
        ? outer + (inner.startsWith("(") && !outer.isEmpty() ? " " : "") + inner
        : outer + "." + inner;
  }
}
