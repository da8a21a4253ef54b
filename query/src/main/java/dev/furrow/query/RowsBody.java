package dev.furrow.query;

import dev.furrow.Commands;
import dev.furrow.Tick;
import dev.furrow.query.kernel.Kernel;
import dev.furrow.query.kernel.KernelRun;
import dev.furrow.query.kernel.Workspace;
import dev.furrow.storage.Store;
import dev.furrow.storage.TableChunk;
import org.jspecify.annotations.Nullable;

/** The body of an {@code each} or a {@code visit}. It can be given part of a chunk. */
public final class RowsBody implements Body.PerChunk {
  private final Query query;
  private final Kernel kernel;
  private final KernelRun run;
  private final Store[] written;

  RowsBody(Query query, Kernel kernel, KernelRun run, Store[] written) {
    this.query = query;
    this.kernel = kernel;
    this.run = run;
    this.written = written;
  }

  @Override
  public Query query() {
    return query;
  }

  @Override
  public Access access() {
    return new Access(kernel.function().reads(), kernel.function().writes());
  }

  @Override
  public @Nullable String sideEffect() {
    return kernel.sideEffect();
  }

  /** Returns why the function has no vector loop on any JVM, or null if it has one. */
  public @Nullable String vectorObstacle() {
    return kernel.vectorObstacle();
  }

  /** Returns why this world uses no vector loop for it, or null if it does or soon will. */
  public @Nullable String whyScalar() {
    return run.whyScalar();
  }

  public boolean isWarm() {
    return run.isWarm();
  }

  @Override
  public void prepare(Tick tick) {
    run.prepare(tick);
  }

  @Override
  public void run(TableChunk chunk, int from, int to, Tick tick, Commands commands, Workspace work)
      throws Exception {
    for (Store store : written) {
      store.markWritten(chunk);
    }
    run.run(chunk, from, to, tick, commands, work);
  }
}
