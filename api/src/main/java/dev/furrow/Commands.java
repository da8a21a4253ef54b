package dev.furrow;

import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Records changes from inside a system or an observer. Take it as a parameter, and do not keep it.
 * Each method records the like call on {@link World} or {@link Query}.
 *
 * <p>Commands apply at the end of the {@link Group} or {@linkplain World#run run}, or at a
 * {@linkplain Systems#sync sync point}: system by system, and within a system in storage order, at
 * any thread count. Handles are given out then. A command that names an entity which is dead by
 * then is skipped, and counted in {@link World#skippedCommands()}. One that the world refuses for
 * another reason ends the tick with a {@link SystemException}, and those after it are dropped.
 */
public interface Commands {
  /** Spawns an entity with the given components. */
  void spawn(Bundle... parts);

  /** Spawns an entity from a prefab. */
  void spawn(Prefab prefab, Bundle... overrides);

  /**
   * Spawns an entity, and then calls back with its handle on the thread that ticks. Commands that
   * the callback records apply in the same tick, after all those recorded earlier.
   */
  void spawnThen(Bundle parts, BiConsumer<Entity, Commands> then);

  /** Does the same for a prefab. */
  void spawnThen(Prefab prefab, BiConsumer<Entity, Commands> then);

  /** Spawns a copy of an entity. */
  void copy(Entity entity, Bundle... overrides);

  /** Destroys an entity. */
  void destroy(Entity entity);

  /** Destroys the entities that match when the command applies. */
  void destroyAll(Query query);

  /** Adds components to an entity, or replaces those that it has. */
  void set(Entity entity, Bundle... parts);

  /** Does the same for the entities that match when the command applies. */
  void setAll(Query query, Bundle... parts);

  /** Gives an entity a type's default, unless it has the component. */
  void add(Entity entity, Class<? extends Component> type);

  /** Adds a value at the end of an entity's list, and the list if it has none. */
  void append(Entity entity, MultiComponent value);

  /** Removes a component, or each component of a bundle, if the entity has it. */
  void remove(Entity entity, Class<? extends Bundle> type);

  /** Does the same for the entities that match when the command applies. */
  void removeAll(Query query, Class<? extends Bundle> type);

  /** Enables an entity. */
  void enable(Entity entity);

  /** Enables a component, if the entity has it. */
  void enable(Entity entity, Class<? extends Component> type);

  /** Disables an entity. */
  void disable(Entity entity);

  /** Disables a component, if the entity has it. */
  void disable(Entity entity, Class<? extends Component> type);

  /** Links one entity to another. */
  void link(Entity source, Link link, Entity target);

  /** Removes a link, if there is one. */
  void unlink(Entity source, Class<? extends Link> type, Entity target);

  /** Makes an entity the last child of another, unless it is its child already. */
  default void setParent(Entity child, Entity parent) {
    link(child, new ChildOf(), parent);
  }

  /** Sends an event. An {@link EventWriter} is faster, and delivers within the tick. */
  void send(Object event);

  /** Adds or replaces the resource of the value's class. */
  void setResource(Object value);

  /**
   * Calls back when the command applies, on the thread that ticks, with an {@link Edit} whose calls
   * take effect at once. Such callbacks may nest 64 deep, through observers.
   */
  void edit(Consumer<Edit> change);
}
