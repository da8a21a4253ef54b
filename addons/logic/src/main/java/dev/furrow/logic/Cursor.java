package dev.furrow.logic;

import dev.furrow.Component;
import dev.furrow.Rng;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The handle that one class of logic is given in {@code run}. It moves from entity to entity, so
 * only code that is known not to keep it ever sees it.
 */
abstract non-sealed class Cursor extends Actor implements Step {
  /** How many types of component it reaches with no look-up. */
  static final int SLOTS = 12;

  /**
   * What one copy of {@link CursorTemplate} is made for.
   *
   * @param stores the exact class of each component's {@link StoredType}
   */
  record Constants(
      List<Class<? extends Component>> components, List<Class<?>> stores, boolean keepsHandle) {
    @Nullable Class<?> component(int slot) {
      return slot < components.size() ? components.get(slot) : null;
    }
  }

  final ClassType type;

  /** The chunk whose blocks were last marked as written. */
  private int marked = -1;

  private long drawnFor;
  private int draws;

  Cursor(ClassType type) {
    super(type.wiring, 0);
    this.type = type;
  }

  final void reset() {
    marked = -1;
    drawnFor = 0;
  }

  @Override
  public final Rng rng() {
    long entity = bits();
    draws = entity == drawnFor ? draws + 1 : 0;
    drawnFor = entity;
    return type.stream.fork(entity).fork(draws);
  }

  /** In a turn, any call may have moved the entity. */
  final void follow() {
    if (handle != 0) {
      int location = wiring.host.locate(handle);
      chunk = Locations.chunk(location);
      row = Locations.row(location);
    }
  }

  final void followToWrite() {
    follow();
    if (handle != 0 && chunk != marked) {
      marked = chunk;
      type.markWritten(chunk);
    }
  }

  /** Returns the error that the world gives for a component that the entity lacks. */
  final AssertionError lacks(Class<? extends Component> component) {
    return new AssertionError(edit().get(entity(), component));
  }
}
