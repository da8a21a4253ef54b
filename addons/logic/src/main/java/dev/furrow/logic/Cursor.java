package dev.furrow.logic;

import dev.furrow.Component;
import dev.furrow.Rng;

/**
 * The handle that one class of logic is given in {@code run}. It moves from entity to entity, so
 * only code that is known not to keep it ever sees it.
 */
abstract non-sealed class Cursor extends Actor implements Step {
  final ClassType type;

  final boolean keepsHandle;
  private long drawnFor;
  private int draws;

  Cursor(ClassType type) {
    super(type.wiring, 0);
    this.type = type;
    this.keepsHandle = type.shape.footprint.keepsHandle();
  }

  final void reset() {

    drawnFor = 0;
  }

  @Override
  public final Rng rng() {
    long entity = bits();
    draws = entity == drawnFor ? draws + 1 : 0;
    drawnFor = entity;
    return type.stream.fork(entity).fork(draws);
  }

  /** Returns the error that the world gives for a component that the entity lacks. */
  final AssertionError lacks(Class<? extends Component> component) {
    return new AssertionError(edit().get(entity(), component));
  }
}
