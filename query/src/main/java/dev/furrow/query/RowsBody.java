package dev.furrow.query;

import static dev.furrow.storage.RowBits.WORDS;
import static java.util.Objects.requireNonNull;

import dev.furrow.query.kernel.KernelRun;
import dev.furrow.query.kernel.Shortcut;
import dev.furrow.query.kernel.Workspace;
import dev.furrow.storage.Blocks;
import dev.furrow.storage.Descent;
import dev.furrow.storage.Store;
import dev.furrow.storage.TableChunk;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The body of an {@code each}, a {@code visit} or a {@code measure}. It writes no row but those
 * that it is given.
 */
public final class RowsBody extends PerChunkBody {

  /** A smaller world gains nothing from preloading. */
  private static final int ENTITIES_IN_CACHE = 50_000;

  private static final Blocks[] NO_BLOCKS = {};

  private final KernelRun run;
  private final @Nullable Reducing reducing;
  private final Store[] written;
  private final Store[] neededOfParent;

  /** By position, the type of each optional parameter; null if there is none. */
  private final @Nullable Store @Nullable [] optionals;

  private final @Nullable Supplier<Descent> order;
  private @Nullable Descent descent;
  private boolean preloads;

  /**
   * @param order null unless it visits parents first
   */
  RowsBody(
      Binding binding,
      KernelRun run,
      @Nullable Reducing reducing,
      Store[] written,
      @Nullable Supplier<Descent> order) {
    super(binding);
    this.reducing = reducing;
    this.run = run;
    this.written = written;
    this.neededOfParent = supply.neededOfParent();
    this.optionals = binding.optionals();
    this.order = order;
  }

  /** Returns the order that its ranges are in, if it visits parents first. */
  public @Nullable Descent descent() {
    return descent;
  }

  @Override
  public @Nullable KernelRun loops() {
    return order != null ? null : run;
  }

  @Override
  public void start() {
    super.start();
    descent = order == null ? null : order.get();
  }

  @Override
  public boolean needsWholeChunks() {
    return reducing != null;
  }

  @Override
  public void land() throws Exception {
    super.land();
    if (reducing != null) {
      reducing.finish(matches().tablesInOrder());
    }
  }

  @Override
  public @Nullable Shortcut shortcut() {
    boolean plain = order == null && reducing == null && filter.passesAll() && !changes.any();
    for (Store store : written) {
      plain &= !store.isWatched();
    }
    return plain ? run.shortcut(written) : null;
  }

  /** Returns the world's blocks that it goes through. A reduction's are partly its own. */
  public Blocks[] blocksToPreload(Workspace work) {
    return reducing == null ? run.blocks(work) : NO_BLOCKS;
  }

  /** Catches up, within a run, with what other code has changed. */
  public void refresh() {
    filter.prepare();
    matches().catchUpWithToggles();
    run.prepare(supply.shared());
  }

  /** Visits the rows that match in any range of any chunk. Lifted loops take the aligned middle. */
  public void runAnyRange(TableChunk chunk, int from, int to, Workspace work) throws Exception {
    if (matches().includes(chunk.table())) {
      int first = Math.min(to, (from + TableChunk.ROW_MULTIPLE - 1) & -TableChunk.ROW_MULTIPLE);
      int last = to == chunk.count() ? to : Math.max(first, to & -TableChunk.ROW_MULTIPLE);
      runUnlessEmpty(chunk, from, first, work);
      runUnlessEmpty(chunk, first, last, work);
      runUnlessEmpty(chunk, last, to, work);
    }
  }

  private void runUnlessEmpty(TableChunk chunk, int from, int to, Workspace work) throws Exception {
    if (from < to) {
      run(chunk, from, to, work);
    }
  }

  /** Returns the result of a reduction's last run. */
  public Object result() {
    return requireNonNull(reducing).result();
  }

  @Override
  void prepare(@Nullable Object[] arguments) {

    run.prepare(arguments);
    if (reducing != null) {
      reducing.prepare();
    }
    preloads = descent != null && filter.storage.count() > ENTITIES_IN_CACHE;
  }

  @Override
  public void run(TableChunk chunk, int from, int to, Workspace work) throws Exception {
    if (descent == null) {
      super.run(chunk, from, to, work);
    } else if (filter.passesAll() && !changes.any()) {
      visitListed(chunk, descent.entries(chunk), from, to, work);
    } else {
      runSomeListed(chunk, descent.entries(chunk), from, to, work);
    }
  }

  @Override
  void visit(TableChunk chunk, int from, int to, int chosen, Workspace work) throws Exception {
    boolean tracked = begin(chunk, work);
    Runnable outer = tracked && isSerial() ? offer(() -> end(chunk, true, work)) : null;
    try {
      run.run(chunk, from, to, chosen, tracked, work);
    } finally {
      withdraw(outer);
      end(chunk, tracked, work);
    }
    if (reducing != null) {
      reducing.fold(chunk, chosen, run.blocks(work), work);
    }
  }

  private void visitListed(TableChunk chunk, int[] entries, int from, int to, Workspace work)
      throws Exception {
    if (preloads && from < to) {
      // The first entry has the lowest row, and the others mostly fill the rows after it.
      int first = entries[from * Descent.ENTRY];
      for (Blocks type : run.blocks(work)) {
        work.preloaded += type.preload(chunk, first, Math.min(first + to - from, chunk.count()));
      }
    }
    boolean tracked = begin(chunk, work);
    Runnable outer = tracked && isSerial() ? offer(() -> end(chunk, true, work)) : null;
    try {
      run.runListed(chunk, entries, from, to, tracked, work);
    } finally {
      withdraw(outer);
      end(chunk, tracked, work);
    }
  }

  private void runSomeListed(TableChunk chunk, int[] entries, int from, int to, Workspace work)
      throws Exception {
    long[] rows = work.rows;
    Arrays.fill(rows, 0);
    for (int at = from * Descent.ENTRY; at < to * Descent.ENTRY; at += Descent.ENTRY) {
      // The loop would skip such an entity too, but only after its news had been taken.
      if (!changes.any() || suppliesAll(entries[at + 1])) {
        rows[entries[at] / Long.SIZE] |= 1L << entries[at];
      }
    }
    for (int word = 0; word < WORDS && changes.any(); word++) {
      rows[word] &= changes.word(chunk, word);
    }
    var _ = filter.narrow(chunk, rows);
    changes.take(chunk, rows, true);
    int[] kept = work.entries();
    int count = 0;
    for (int at = from * Descent.ENTRY; at < to * Descent.ENTRY; at += Descent.ENTRY) {
      if ((rows[entries[at] / Long.SIZE] & 1L << entries[at]) != 0) {
        kept[count * Descent.ENTRY] = entries[at];
        kept[count++ * Descent.ENTRY + 1] = entries[at + 1];
      }
    }
    try {
      visitListed(chunk, kept, 0, count, work);
    } catch (Throwable e) {
      changes.putBack(chunk, rows);
      throw e;
    }
  }

  private boolean suppliesAll(int parent) {
    for (Store store : neededOfParent) {
      if (store.presentAt(parent, filter.includesDisabled()) == null) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether someone reads the changes of a written type. */
  private boolean begin(TableChunk chunk, Workspace work) {
    boolean tracked = false;
    for (Store store : written) {
      store.markWritten(chunk);
      tracked |= store.isWatched();
    }
    if (tracked) {
      work.reserveMarks(written.length);
    }
    for (int word = 0; optionals != null && word < WORDS; word++) {
      filter.findAbsent(optionals, chunk, word, work.absent);
    }
    return tracked;
  }

  private void end(TableChunk chunk, boolean tracked, Workspace work) {
    for (int i = 0; i < written.length; i++) {
      if (tracked) {
        work.reportChanges(i, written[i], chunk, changes.on(written[i]));
      } else {
        markIfNewlyWatched(written[i], chunk);
      }
    }
  }
}
