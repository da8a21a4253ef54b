package dev.furrow;

import java.util.function.BiConsumer;

/**
 * All the links of one type in one world, to read: from {@link World#links}, or as a parameter of a
 * system, which may still run in parallel. A dead entity has no links.
 *
 * @param <T> the type of link
 */
public interface Links<T extends Link> {
  /** Returns whether one entity links to another. */
  boolean has(Entity source, Entity target);

  /**
   * Returns the record that a link carries.
   *
   * @throws java.util.NoSuchElementException if there is no such link
   */
  T get(Entity source, Entity target);

  /** Returns the first entity that a source links to, or {@link Entity#NONE}. */
  Entity target(Entity source);

  /** Returns the first entity that links to a target, or {@link Entity#NONE}. */
  Entity source(Entity target);

  /** Returns the entities that a source links to now, in the order linked. */
  Entities targets(Entity source);

  /** Returns the entities that link to a target now, in the order linked. */
  Entities sources(Entity target);

  /**
   * Passes on each of a source's targets with the link's record, which is quicker than {@link
   * #targets} and {@link #get}. The action must not change links of this type.
   */
  default void forEachTarget(Entity source, BiConsumer<Entity, ? super T> action) {
    for (Entity target : targets(source)) {
      action.accept(target, get(source, target));
    }
  }

  /** Does the same for each of a target's sources. */
  default void forEachSource(Entity target, BiConsumer<Entity, ? super T> action) {
    for (Entity source : sources(target)) {
      action.accept(source, get(source, target));
    }
  }
}
