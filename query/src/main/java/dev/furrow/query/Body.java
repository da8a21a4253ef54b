package dev.furrow.query;

import dev.furrow.Tick;
import dev.furrow.query.bytecode.Parameter;
import org.jspecify.annotations.Nullable;

/** A system's function, bound to one world. */
public abstract sealed class Body permits PerChunkBody, OnceBody {
  final Supply supply;
  private final Access access;
  private final @Nullable String sideEffect;

  Body(Supply supply, Access access, @Nullable String sideEffect) {
    this.supply = supply;
    this.access = access;
    this.sideEffect = sideEffect;
  }

  public final Access access() {
    return access;
  }

  /** Returns why the function may not run in parallel, or null if it may. */
  public final @Nullable String sideEffect() {
    return sideEffect;
  }

  /**
   * Returns whether it keeps a record of what it has seen, from {@link #start} to {@link #stop}.
   */
  public boolean isReader() {
    return supply.has(Parameter.Kind.READER) || supply.has(Parameter.Kind.REMOVED);
  }

  /** Called once, before its first run. Until then, binding has changed nothing. */
  public abstract void start();

  public void stop() {
    supply.stop();
  }

  /** Throws if the world lacks something that the system needs. */
  public final void check() {
    supply.check();
  }

  /** Called before each run, on the thread that holds the world. */
  public void prepare(Tick tick) {
    var _ = supply.prepare(tick);
  }

  /** Called after each run, on the same thread. */
  public final void finish(boolean succeeded) {
    supply.finish(succeeded);
  }
}
