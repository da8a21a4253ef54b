package dev.furrow;

import java.util.function.BiConsumer;

/**
 * Records structural changes from inside a system. Take it as a parameter, and do not keep it.
 *
 * <p>Commands apply at the end of the tick or {@linkplain World#run run}: system by system, and
 * within a system in storage order, at any thread count. Handles are given out then. A command
 * whose entity is dead by then is skipped, and counted in {@link World#skippedCommands()}.
 */
public interface Commands {
  /** Spawns an entity with the given components. */
  void spawn(Bundle... parts);

  /**
   * Spawns an entity, and then calls back with its handle on the thread that ticks. Commands that
   * the callback records apply in the same tick, after all those recorded earlier.
   */
  void spawnThen(Bundle parts, BiConsumer<Entity, Commands> then);

  /** Destroys an entity. */
  void destroy(Entity entity);

  /** Adds components to an entity, or replaces those that it has. */
  void set(Entity entity, Bundle... parts);

  /** Removes a component, or each component of a bundle, if the entity has it. */
  void remove(Entity entity, Class<? extends Bundle> type);
}
