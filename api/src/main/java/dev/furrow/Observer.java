package dev.furrow;

/**
 * Is called on the thread that changes the world, when an entity's component is added, set,
 * replaced or removed. It may do what a serial system may. Its commands apply before the call or
 * the tick that set it off returns.
 *
 * <p>One that throws does not stop the change, or the other observers of it. The call then throws a
 * {@link SystemException}, and unapplied commands are dropped.
 *
 * @param <T> the component type
 */
@FunctionalInterface
public interface Observer<T> {
  /** Takes the entity, which is alive, and the value in question. */
  void accept(Entity entity, T value, Commands commands) throws Exception;

  /** An observer of entities that are about to be destroyed. */
  @FunctionalInterface
  interface OfEntity {
    /** Takes the entity, which still has its components and links. */
    void accept(Entity entity, Commands commands) throws Exception;
  }
}
