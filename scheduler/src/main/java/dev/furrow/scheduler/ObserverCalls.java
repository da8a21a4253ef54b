package dev.furrow.scheduler;

import dev.furrow.Entity;
import dev.furrow.storage.Gate;
import dev.furrow.storage.Gate.Phase;
import dev.furrow.storage.Observers;
import dev.furrow.storage.Observers.Observation;
import dev.furrow.storage.Storage;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Runs observers as serial systems, and stops chains of them that would not end. Only the thread
 * that holds the world may call it.
 */
final class ObserverCalls implements Observers.Caller {
  /** A chain may be this long, and longer by the second number for each entity. */
  private static final long CALLS = 1_000_000;

  private static final long CALLS_AN_ENTITY = 16;

  /** Observers nest only by replacing values directly, and each level takes stack. */
  private static final int MAX_DEPTH = 64;

  private final Storage storage;
  private final Gate gate;
  private final CommandQueue queue;
  private final LongSupplier tick;
  private int depth;

  /** The calls that observers' own changes may still cause; negative before the first. */
  private long allowed = -1;

  ObserverCalls(Storage storage, CommandQueue queue, LongSupplier tick) {
    this.storage = storage;
    this.gate = storage.gate();
    this.queue = queue;
    this.tick = tick;
  }

  /** Called when the world's outermost call ends. */
  void reset() {
    allowed = queue.isInsideEdit() ? allowed : -1;
  }

  @Override
  public void call(Observation observation, Entity entity, Object value) {
    boolean chained = depth > 0 || queue.isApplyingFollowUps();
    if (chained && allowed < 0) {
      allowed = CALLS + CALLS_AN_ENTITY * storage.count();
    }
    boolean endless = depth == MAX_DEPTH || (chained && allowed == 0);
    allowed -= chained && !endless ? 1 : 0;
    depth++;
    try {
      queue.callSerially(
          observation.name(),
          entity,
          tick.getAsLong(),
          (_, commands) -> {
            if (endless) {
              throw new IllegalStateException(
                  "Observers keep setting each other off, and this one is in the chain. Give it a"
                      + " condition that ends it.");
            }
            observation.observer().accept(entity, value, commands);
          });
    } finally {
      depth--;
    }
  }

  @Override
  public void edit(Entity subject, Runnable code) {
    queue.callEditing("destroy", subject, tick.getAsLong(), code);
  }

  @Override
  public void checkRoomToEdit() {
    queue.checkRoomToEdit(1);
  }

  /** Returns how many observers and edits are in progress. */
  int depth() {
    return depth + queue.edits();
  }

  @Override
  public <T> T around(Supplier<T> change) {
    if (!gate.isDirect()) {
      T result = change.get();
      queue.throwFailure();
      return result;
    }
    Phase outer = gate.switchTo(Phase.TICKING);
    try {
      T result = change.get();
      queue.throwFailure();
      queue.applyFollowUps(tick.getAsLong());
      return result;
    } finally {
      gate.switchTo(outer);
      queue.clear();
      reset();
    }
  }
}
