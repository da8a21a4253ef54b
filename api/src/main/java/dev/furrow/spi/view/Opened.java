package dev.furrow.spi.view;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The inside of an object.
 *
 * @param text its class's short name, or all that there is to say of it; empty for a collection
 * @param size how many fields, elements or entries it has, with those that are not listed
 * @param names of its fields, beside their values
 * @param values for a map, each key and then its value
 */
public record Opened(
    Shape shape, String text, int size, List<String> names, List<@Nullable Object> values) {
  /** What its values are. */
  public enum Shape {
    FIELDS,
    ELEMENTS,
    ENTRIES
  }

  /** Returns one that is only some text. */
  public static Opened as(String text) {
    return fields(text, List.of(), List.of());
  }

  /** Returns a record or an object. */
  public static Opened fields(String type, List<String> names, List<@Nullable Object> values) {
    return new Opened(Shape.FIELDS, type, names.size(), names, values);
  }

  /** Returns an array, a list or a set, given its first values. */
  public static Opened elements(int size, List<@Nullable Object> first) {
    return new Opened(Shape.ELEMENTS, "", size, List.of(), first);
  }

  /** Returns a map, given its first keys and values. */
  public static Opened entries(int size, List<@Nullable Object> first) {
    return new Opened(Shape.ENTRIES, "", size, List.of(), first);
  }
}
