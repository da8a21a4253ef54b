package dev.furrow.query;

import dev.furrow.Commands;
import dev.furrow.Tick;
import dev.furrow.query.kernel.Workspace;
import dev.furrow.storage.TableChunk;
import org.jspecify.annotations.Nullable;

/** A system's function, bound to one world. */
public sealed interface Body permits Body.PerChunk, OnceBody {
  Access access();

  /** Returns why the function may not run in parallel, or null if it may. */
  @Nullable String sideEffect();

  /** A body that visits entities. It touches no row but those that it is given. */
  sealed interface PerChunk extends Body permits RowsBody, ChunksBody {
    Query query();

    /** Called once before each run, on the thread that holds the world. */
    default void prepare(Tick tick) {}

    void run(TableChunk chunk, int from, int to, Tick tick, Commands commands, Workspace work)
        throws Exception;
  }
}
