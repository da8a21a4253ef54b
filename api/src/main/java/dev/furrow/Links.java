package dev.furrow;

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
}
