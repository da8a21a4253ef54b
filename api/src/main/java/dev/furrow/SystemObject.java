package dev.furrow;

/** A system that has state of its own, and a lifetime. */
public interface SystemObject {
  /**
   * Called by {@link World#schedule(SystemObject)}, before {@link #system}. It may use the whole
   * world.
   */
  default void init(World world) {}

  /** Returns the system, such as {@code each(this::move)}. */
  SystemSpec system();

  /**
   * Called once, if {@link #init} returned: when the system is refused or removed, or as the world
   * closes. The world is still usable. If it throws, the other objects are still destroyed.
   */
  default void destroy(World world) {}
}
