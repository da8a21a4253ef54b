package dev.furrow.logic;

import dev.furrow.Fn;

/**
 * Is called at once with an entity's event. Two lambdas or method references are the same
 * subscriber if they have the same method and captured the same things, as every {@code
 * this::onHit} of one logic has.
 *
 * @param <E> the type of event
 */
@FunctionalInterface
public interface Subscriber<E> extends Fn {
  /** Takes the entity that the event was sent to, and the event. */
  void on(Actor target, E event) throws Exception;
}
