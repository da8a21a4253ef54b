package dev.furrow.app;

import dev.furrow.Edit;
import dev.furrow.Entity;

/**
 * One aspect of a {@link Provider}'s entity. Its calls are made on the thread that has the world.
 * One converter may serve many providers.
 */
@FunctionalInterface
public interface Converter {
  /**
   * Says what the entity has. It may read the world, and the handles of the providers it comes
   * after.
   */
  void apply(Description entity) throws Exception;

  /** Called once every entity of the batch exists. */
  default void link(Entity entity, Edit edit) throws Exception {}

  /**
   * Called once if {@link #apply} returned: just before the entity is destroyed, by whatever means,
   * or with {@link Entity#NONE} if the batch failed before it was made.
   */
  default void destroy(Entity entity, Edit edit) throws Exception {}

  /**
   * Returns whether to make those three calls. It is asked once for each entity, before the first.
   */
  default boolean isEnabled() {
    return true;
  }
}
