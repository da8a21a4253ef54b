package dev.furrow;

/**
 * Reads a component of any entity, from inside a system that may still run in parallel and on SIMD.
 * If the system also returns that component, this gives the values from before it began. As with
 * {@link World#get}, disabled ones count. Take it as a parameter, and do not keep it.
 *
 * @param <T> the component type
 */
public interface Lookup<T extends Component> {
  /** Returns whether the entity is alive and has the component. */
  boolean has(Entity entity);

  /** Does the same as {@link World#get}. */
  T get(Entity entity);

  /** Returns the entity's component, or the given value if it is dead or has none. */
  default T getOrDefault(Entity entity, T otherwise) {
    return has(entity) ? get(entity) : otherwise;
  }
}
