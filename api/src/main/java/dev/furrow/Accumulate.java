package dev.furrow;

/**
 * Adds to a component of any entity, from inside a system that may still run in parallel: damage,
 * forces, totals. The amounts land when the system ends, in the storage order of the entities that
 * gave them, so the sums have the same bits at any thread count. Take it as a parameter, and do not
 * keep it.
 *
 * @param <T> a record whose fields are all numbers; each adds as {@code +=} does
 */
public interface Accumulate<T extends Component> {
  /**
   * Adds an amount, field by field. Returns {@code false} if the entity is dead or lacks the
   * component.
   */
  boolean add(Entity entity, T amount);
}
