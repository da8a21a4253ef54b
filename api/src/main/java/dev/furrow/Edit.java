package dev.furrow;

import java.util.Optional;
import java.util.function.IntFunction;

/**
 * The calls on a world's entities. They take effect at once, and one that refuses its input changes
 * nothing.
 *
 * <p>A {@code visit} or a {@code once} that takes an {@code Edit} is <b>sequential</b>. It runs
 * alone, after pending commands apply, over the entities that match at its start. One that is dead
 * or no longer matches at its turn is skipped, and one that is spawned waits for the next run. Do
 * not keep the parameter.
 */
public interface Edit {
  /** Spawns an entity with the given components, and returns its handle. */
  Entity spawn(Bundle... parts);

  /**
   * Spawns many entities, calling the function once for each index, in order. If it throws or
   * memory runs out, none is spawned. The function may read this world, but not change it.
   */
  Entities spawn(int count, IntFunction<? extends Bundle> parts);

  /** Spawns an entity from a prefab, with its descendants: all of them, or none. */
  Entity spawn(Prefab prefab, Bundle... overrides);

  /** Spawns many entities from a prefab, with their descendants: all of them, or none. */
  Entities spawn(Prefab prefab, int count);

  /** Does the same, and calls the function for each index in order, for its overrides. */
  Entities spawn(Prefab prefab, int count, IntFunction<? extends Bundle> overrides);

  /**
   * Spawns a copy of an entity and its descendants, with their lists, links and disabled state. The
   * copy has the same parent, and no {@link Name}. Links and {@code Entity} fields that point
   * within the original point within the copy, and {@code ONE_TO_ONE} links that leave it are not
   * copied.
   *
   * @throws IllegalArgumentException if it is dead, or has a mutable object that is not overridden
   */
  Entity copy(Entity entity, Bundle... overrides);

  /**
   * Destroys an entity, with its descendants and whatever else its {@linkplain Link.OnTargetDeath
   * links} take along. Returns {@code false} if it was already dead.
   *
   * @throws IllegalStateException if a link refuses
   */
  boolean destroy(Entity entity);

  /** Destroys every entity. Systems, observers, resources and events stay. */
  void clear();

  /** Returns whether the handle's entity exists. */
  boolean isAlive(Entity entity);

  /** Returns the number of living entities. */
  long count();

  /**
   * Adds components to an entity, or replaces those that it has.
   *
   * @throws IllegalArgumentException if the entity is dead
   */
  void set(Entity entity, Bundle... parts);

  /**
   * Gives an entity a type's {@linkplain Component default}. Returns {@code false}, and keeps the
   * value, if it has the component.
   *
   * @throws IllegalArgumentException if the entity is dead, or needs a default and the type has
   *     none
   */
  boolean add(Entity entity, Class<? extends Component> type);

  /**
   * Removes a component, or each component of a bundle. Returns {@code false} if the entity is dead
   * or had none of them.
   *
   * @throws IllegalArgumentException if a component that stays {@link Requires} one of them
   */
  boolean remove(Entity entity, Class<? extends Bundle> type);

  /** Returns whether the entity is alive and has the component, enabled or not. */
  boolean has(Entity entity, Class<? extends Component> type);

  /**
   * Returns a copy of an entity's component.
   *
   * @throws IllegalArgumentException if the entity is dead
   * @throws java.util.NoSuchElementException if it does not have the component
   */
  <T extends Component> T get(Entity entity, Class<T> type);

  /** Returns the fast, direct handle on one component type. */
  <T extends Component> Components<T> components(Class<T> type);

  /** Returns a live view of an entity's list. It throws as {@link #get} does. */
  <T extends MultiComponent> Multi<T> multi(Entity entity, Class<T> type);

  /** Returns the query for the entities that have all of these components. */
  Query query(Class<?>... components);

  /**
   * Returns the entity that has a {@link Name}, if there is one.
   *
   * @throws IllegalStateException if there are several
   */
  Optional<Entity> find(String name);

  /** Does the same among one entity's children. */
  Optional<Entity> find(Entity parent, String name);

  /** Hides an entity, but not its children, from queries and systems. It does not move. */
  void disable(Entity entity);

  /**
   * Makes queries and systems treat a component as absent. The entity does not move, and {@link
   * #get}, {@link #set} and {@link #has} work as before. It throws as {@code get} does.
   */
  void disable(Entity entity, Class<? extends Component> type);

  /** Undoes {@link #disable(Entity)}. */
  void enable(Entity entity);

  /** Undoes {@link #disable(Entity, Class)}. */
  void enable(Entity entity, Class<? extends Component> type);

  /** Returns whether the entity is alive, and has not been disabled. */
  boolean isEnabled(Entity entity);

  /** Returns whether the entity has the component, and that has not been disabled. */
  boolean isEnabled(Entity entity, Class<? extends Component> type);

  /**
   * Links one entity to another. If they are linked already, only the record is replaced.
   *
   * @throws IllegalArgumentException if either is dead, or the link would close a cycle of parents
   */
  void link(Entity source, Link link, Entity target);

  /** Removes a link. Returns {@code false} if there was none. */
  boolean unlink(Entity source, Class<? extends Link> type, Entity target);

  /** Returns the links of one type, to read. */
  <T extends Link> Links<T> links(Class<T> type);

  /**
   * Makes an entity the last child of another, unless it is its child already. To make it a root,
   * remove {@link ChildOf}.
   */
  default void setParent(Entity child, Entity parent) {
    link(child, new ChildOf(), parent);
  }

  /** Makes an entity the child at an index, or moves it there among its siblings. */
  void setParent(Entity child, Entity parent, int index);

  /** Returns an entity's parent, or {@link Entity#NONE}. */
  default Entity parent(Entity child) {
    return links(ChildOf.class).target(child);
  }

  /** Returns an entity's children, in order. */
  default Entities children(Entity parent) {
    return links(ChildOf.class).sources(parent);
  }
}
