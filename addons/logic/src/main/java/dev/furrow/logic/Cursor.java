package dev.furrow.logic;

import dev.furrow.Component;
import dev.furrow.Rng;
import dev.furrow.Tick;
import dev.furrow.spi.RowFailure;
import dev.furrow.spi.StoredChunk;
import java.util.List;

/**
 * The handle that a logic is given in {@code run}. It moves from entity to entity, so only code
 * that is known not to keep it ever sees it.
 *
 * <p>It is <b>direct</b> if it has a handle, and then each call goes to the world. Otherwise it is
 * going through a chunk, with the entity's values in registers. If it is taking turns there, the
 * first call that could let anything else see those stores them, and makes it direct.
 */
abstract non-sealed class Cursor extends Actor implements Step {
  final List<ClassType> types;

  /** Which of them is running. */
  int step;

  private Tick tick;
  private long drawnFor;
  private int drawnIn;
  private int draws;

  Cursor(Wiring wiring, List<ClassType> types) {
    super(wiring, 0);
    this.types = types;
    this.tick = wiring.walk.tick;
  }

  /**
   * Gives a range of rows their turns, and returns how many it completed. If that is not all, the
   * next one's has been handed to the walk.
   */
  abstract int turns(int chunk, int from, int to) throws RowFailure;

  /** Calls its logic for a range of self-contained entities. */
  abstract void visit(int chunk, int from, int to) throws RowFailure;

  @Override
  public final void rows(StoredChunk rows, int from, int to, int hand) throws RowFailure {
    if (!types.getFirst().runVector(rows, from, to, hand)) {
      visit(rows.id(), from, to);
    }
  }

  final void reset() {
    tick = wiring.walk.tick;
    drawnFor = 0;
  }

  @Override
  public final Tick tick() {
    return tick;
  }

  @Override
  public final Rng rng() {
    ClassType type = types.get(step);
    return handle == 0 ? draw(type) : type.cursor.draw(type);
  }

  /** Lets the logic's own cursor carry on its random numbers. */
  final void handOver() {
    Cursor own = types.get(step).cursor;
    own.handle = handle;
    own.drawnFor = drawnIn == step ? drawnFor : 0;
    own.draws = draws;
  }

  /** Returns the error that the world gives for a component that the entity lacks. */
  final AssertionError lacks(Class<? extends Component> component) {
    return new AssertionError(edit().get(entity(), component));
  }

  private Rng draw(ClassType type) {
    long entity = bits();
    draws = entity == drawnFor && step == drawnIn ? draws + 1 : 0;
    drawnFor = entity;
    drawnIn = step;
    return type.stream.fork(entity).fork(draws);
  }
}
