package dev.furrow.archetype;

import dev.furrow.spi.TypeKey;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * One bit of a world's signatures. The name is apart from the layout, so that one class can stand
 * behind several types.
 *
 * @param id dense, in the order that the world met its types
 * @param name the same in every process; it decides storage order
 * @param key null for a class's own type
 */
public record ComponentType(int id, String name, Layout layout, @Nullable TypeKey key) {
  /** Only one class from two class loaders ties on its name. */
  static final Comparator<ComponentType> BY_NAME =
      (a, b) -> a.name.equals(b.name) ? Integer.compare(a.id, b.id) : a.name.compareTo(b.name);

  /** Returns what messages call it. */
  public String label() {
    return key != null ? key.label() : layout.name();
  }
}
