package dev.furrow.bench.model;

/**
 * A world with no systems, whose entities are created and destroyed from outside. It starts empty,
 * and each call leaves nothing deferred.
 */
public interface Population extends Side {
  /** Creates the entities one at a time, and keeps their handles. */
  void create();

  /** Creates the entities the fastest way that the library has, and keeps their handles. */
  default void createBulk() {
    create();
  }

  /** Destroys the entities one at a time, in the order of their creation. */
  void destroy();
}
