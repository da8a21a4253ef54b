package dev.furrow.query;

import dev.furrow.Tick;
import dev.furrow.query.kernel.Workspace;
import dev.furrow.storage.Gate;
import dev.furrow.storage.Store;
import dev.furrow.storage.Table;
import dev.furrow.storage.TableChunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A body that visits entities. */
public abstract sealed class PerChunkBody extends Body
    permits RowsBody, ChunksBody, TurnsBody, PairsBody {
  final RowFilter filter;
  final Changes changes;

  PerChunkBody(Binding binding) {
    super(binding.supply(), binding.access(), binding.sideEffect());
    this.filter = binding.filter();
    this.changes = binding.changes();
  }

  public final Matches matches() {
    return filter.matches;
  }

  @Override
  public final boolean isReader() {
    return super.isReader() || !changes.types().isEmpty();
  }

  @Override
  public void start() {
    changes.start(supply.reader);
    supply.start(changes, filter.includesDisabled());
  }

  @Override
  void release() {
    super.release();
    changes.stop();
  }

  @Override
  public final void prepare(Tick tick) throws Exception {
    filter.prepare();
    prepare(supply.prepare(tick, supply.copies() ? matches().tables() : List.of()));
  }

  /** Returns whether its results would depend on where a chunk was cut. */
  public boolean needsWholeChunks() {
    return true;
  }

  /** Visits the rows of a range that match. */
  public void run(TableChunk chunk, int from, int to, Workspace work) throws Exception {
    if (changes.any()) {
      runOnChanges(chunk, from, to, work);
      return;
    }
    int chosen = filter.passesAll() ? to - from : filter.select(chunk, from, to, work.rows);
    if (chosen > 0) {
      visit(chunk, from, to, chosen, work);
    }
  }

  /** Takes the arguments that all threads share in this run. */
  void prepare(@Nullable Object[] arguments) throws Exception {}

  /** Visits every chunk, in storage order. */
  final void visitAll(Workspace work) throws Exception {
    for (Table table : matches().tablesInOrder()) {
      for (int i = 0; i < table.chunkCount(); i++) {
        run(table.chunk(i), 0, table.chunk(i).count(), work);
      }
    }
  }

  /**
   * @param chosen how many rows to visit; unless that is all of the range, the workspace says which
   */
  abstract void visit(TableChunk chunk, int from, int to, int chosen, Workspace work)
      throws Exception;

  /** Returns whether {@link #visit} is to visit a row. */
  static boolean isChosen(int row, boolean all, Workspace work) {
    return all || (work.rows[row / Long.SIZE] & 1L << row) != 0;
  }

  final boolean isSerial() {
    return filter.storage.gate().phase() == Gate.Phase.SERIAL;
  }

  /**
   * Lets a reader that runs inside this serial system have its changes marked early. Returns what
   * to {@link #withdraw} with.
   */
  final Runnable offer(Runnable markChanges) {
    Runnable outer = filter.storage.setPendingChanges(markChanges);
    return () -> filter.storage.setPendingChanges(outer);
  }

  static void withdraw(@Nullable Runnable offer) {
    if (offer != null) {
      offer.run();
    }
  }

  /**
   * For a type that had no reader when the chunk began: there are no old values to compare with.
   */
  static void markIfNewlyWatched(Store store, TableChunk chunk) {
    for (int row = 0; store.isWatched() && row < chunk.count(); row++) {
      store.markChanged(chunk.location(row), null);
    }
  }

  /**
   * Takes the rows first, so that a change that the function makes to one of them is seen later.
   */
  private void runOnChanges(TableChunk chunk, int from, int to, Workspace work) throws Exception {
    if (!changes.mayHave(chunk)) {
      return;
    }
    changes.select(chunk, from, to, work.rows);
    int chosen = filter.narrow(chunk, work.rows);
    changes.take(chunk, work.rows, from == 0 && to == chunk.count());
    try {
      if (chosen > 0) {
        visit(chunk, from, to, chosen, work);
      }
    } catch (Throwable e) {
      changes.putBack(chunk, work.rows);
      throw e;
    }
  }
}
