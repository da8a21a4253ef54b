package dev.furrow;

import java.util.function.BiConsumer;

/**
 * The fast, direct handle on one component type of one world. Keep it in a field or a local: it
 * saves the look-up by class that the same calls on {@link World} make.
 *
 * @param <T> the component type
 */
public interface Components<T extends Component> {
  /** Does the same as {@link World#get}. */
  T get(Entity entity);

  /**
   * Passes on what {@link #get} gives for each of some entities, in their order. In a large world,
   * it fetches scattered values ahead, where this CPU gains by that.
   */
  void forEach(Entities entities, BiConsumer<Entity, ? super T> action);

  /** Does the same as {@link World#set}. */
  void set(Entity entity, T value);

  /** Does the same as {@link World#has}. */
  boolean has(Entity entity);

  /** Does the same as {@link World#enable(Entity, Class)}. */
  void enable(Entity entity);

  /** Does the same as {@link World#disable(Entity, Class)}. */
  void disable(Entity entity);

  /** Does the same as {@link World#isEnabled(Entity, Class)}. */
  boolean isEnabled(Entity entity);
}
