package dev.furrow.logic;

import static dev.furrow.spi.Internals.INTERNALS;
import static java.util.Objects.requireNonNull;

import dev.furrow.Group;
import dev.furrow.SystemSpec;

/**
 * One small behaviour of one entity, with fields of its own. An entity has at most one of each
 * class, and they run in the order added. An object serves once: make a new one for each entity.
 *
 * <p>Logics run entity by entity in storage order, and what they do takes effect at once. One that
 * throws ends the tick with a {@link dev.furrow.SystemException} that names its class, its entity
 * and the tick.
 */
public abstract class Logic {
  /** How far through its life a logic is. */
  enum Stage {
    FREE,
    ADDED,
    STARTED,

    ENDED
  }

  Stage stage = Stage.FREE;

  /** Makes a logic that belongs to no entity yet. */
  protected Logic() {}

  /**
   * Returns a logic with no state that does what a system would, such as {@code
   * Logic.of(each(Demo::move))}, and can become a vector loop. Any number of entities may share it.
   * Its name stands for its class, and it skips an entity that the system would.
   *
   * @param system an {@code each} or a {@code visit} of components, the entity, the tick, resources
   *     and an {@code Rng}
   */
  public static Logic of(SystemSpec system) {
    return new FunctionLogic(
        INTERNALS.definitionOf(
            requireNonNull(system, "The system is null. Make one with Systems.each().")));
  }

  /** Called once, after injection, and before the first run. If it throws, the logic is removed. */
  protected void init(Actor self) throws Exception {}

  /** Called each time that its {@link #group} runs, unless the entity is disabled. */
  protected void run(Actor self) throws Exception {}

  /**
   * Called once, when the logic is removed, its entity is about to be destroyed, or the world
   * closes. The entity is still whole, and its logics end last first. It is not called for a logic
   * that is still waiting for its {@code init} or for injection.
   */
  protected void destroy(Actor self) throws Exception {}

  /**
   * Returns the group in which it runs, the same for all of its class. Default: {@link
   * Group#UPDATE}.
   */
  protected Group group() {
    return Group.UPDATE;
  }
}
