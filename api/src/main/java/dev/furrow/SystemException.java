package dev.furrow;

/**
 * A system or an observer threw, or the world refused one of its commands. The cause is the failure
 * that serial order meets first, at any thread count.
 *
 * <p>Unapplied commands were dropped, and the tick does not count as completed. Which rows it had
 * written is unspecified, but none is half written, and the world is usable.
 */
public final class SystemException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String system;
  private final long entity;
  private final long tick;

  /** Describes a failure; {@code entity} is {@link Entity#NONE} where there was no one entity. */
  public SystemException(String system, Entity entity, long tick, Throwable cause) {
    super(
        "System "
            + system
            + " failed"
            + (entity.equals(Entity.NONE) ? "" : " on entity " + entity)
            + " in tick "
            + tick
            + ": "
            + cause,
        cause);
    this.system = system;
    this.entity = entity.bits();
    this.tick = tick;
  }

  /** Returns the name of the system. */
  public String system() {
    return system;
  }

  /** Returns the entity being visited, or {@link Entity#NONE} if the system is not per entity. */
  public Entity entity() {
    return new Entity(entity);
  }

  /** Returns the {@linkplain Tick#number() number} of the tick. */
  public long tick() {
    return tick;
  }
}
