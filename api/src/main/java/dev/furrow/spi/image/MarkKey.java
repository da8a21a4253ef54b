package dev.furrow.spi.image;

import dev.furrow.spi.StoredType;
import org.jspecify.annotations.Nullable;

/**
 * What one kind of bit on a row means.
 *
 * @param type null only where the entity itself is disabled
 * @param reader the name of the system that has yet to see it, or empty
 */
public record MarkKey(Role role, @Nullable StoredType type, String reader) {
  /** What a set bit says. */
  public enum Role {
    /** The entity or the component is disabled. */
    DISABLED,

    /** The component was added. */
    ADDED,

    /** It was added or changed. */
    CHANGED
  }
}
