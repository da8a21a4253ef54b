package dev.furrow.scheduler;

import dev.furrow.Tick;
import dev.furrow.query.Binder;
import dev.furrow.query.RowsBody;
import dev.furrow.query.kernel.Workspace;
import dev.furrow.spi.RowFailure;
import dev.furrow.spi.RowSystem;
import dev.furrow.spi.StoredChunk;
import dev.furrow.spi.SystemDefinition;
import dev.furrow.storage.Gate;
import dev.furrow.storage.Observers;
import dev.furrow.storage.Storage;
import dev.furrow.storage.TableChunk;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A system whose rows an add-on chooses. */
final class ChosenRows implements RowSystem {
  private final BoundSystem system;
  private final RowsBody body;
  private final Gate gate;
  private final Observers observers;
  private final @Nullable String sideEffect;
  private final IntFunction<Workspace> workspaces;

  /**
   * @param workspaces by hand; they must not be those of any system that this one can run
   */
  ChosenRows(
      SystemDefinition definition,
      Class<?> owned,
      Binder binder,
      Storage storage,
      IntFunction<Workspace> workspaces) {
    Binder.checkKeepsToItsRow(definition);
    this.system = new BoundSystem(definition, binder);
    this.body = (RowsBody) system.body;
    this.gate = storage.gate();
    this.observers = storage.observers();
    this.workspaces = workspaces;
    this.sideEffect =
        body.sideEffect() != null ? body.sideEffect() : Binder.readsOwned(definition, owned);
    body.start();
  }

  @Override
  public @Nullable String sideEffect() {
    return sideEffect;
  }

  @Override
  public String explain() {
    return Ways.way(system);
  }

  @Override
  public void begin(Tick tick) throws Exception {
    if (observers.seeObjects()) {
      body.access().writes().forEach(this::checkUnobserved);
    }
    body.prepare(tick);
  }

  /** Its rows come one or a few at a time, with no end at which to look for replaced objects. */
  private void checkUnobserved(Class<?> type) {
    if (observers.seeObjectsOf(type)) {
      throw new IllegalStateException(
          "%s returns %s, and onReplace would not hear of the objects that it replaces. Schedule it as a system, or call set() in a Logic."
              .formatted(system.name, type.getSimpleName()));
    }
  }

  @Override
  public void refresh() {
    body.refresh();
  }

  @Override
  public void run(StoredChunk chunk, int from, int to, int hand) throws RowFailure {
    Workspace work = workspaces.apply(hand);
    // Its loop holds the chunk's blocks, so no row may move.
    Gate.Phase outer = sideEffect != null ? gate.switchTo(Gate.Phase.SERIAL) : null;
    try {
      body.runAnyRange((TableChunk) chunk, from, to, work);
    } catch (Throwable cause) {
      throw new RowFailure(Math.max(from, work.takeFailedRow()), cause);
    } finally {
      if (outer != null) {
        var _ = gate.switchTo(outer);
      }
    }
  }

  @Override
  public void end(boolean succeeded) {
    body.finish(succeeded);
  }
}
