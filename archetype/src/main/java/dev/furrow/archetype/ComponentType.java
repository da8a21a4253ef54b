package dev.furrow.archetype;

import java.util.Comparator;

/**
 * One bit of a world's signatures. The name is apart from the layout, so that one class can stand
 * behind several types.
 *
 * @param id dense, in the order that the world met its types
 * @param name the same in every process; it decides storage order
 */
public record ComponentType(int id, String name, Layout layout) {
  /** Only one class from two class loaders ties on its name. */
  static final Comparator<ComponentType> BY_NAME =
      (a, b) -> a.name.equals(b.name) ? Integer.compare(a.id, b.id) : a.name.compareTo(b.name);
}
