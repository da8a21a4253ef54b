package dev.furrow.query;

import static java.util.Objects.requireNonNull;

import dev.furrow.query.kernel.Workspace;
import dev.furrow.query.view.ChunkView;
import dev.furrow.query.view.DeclaredTypes;
import dev.furrow.query.view.OldValues;
import dev.furrow.storage.RowBits;
import dev.furrow.storage.Store;
import dev.furrow.storage.TableChunk;
import java.util.ArrayList;
import java.util.List;

/**
 * The body of a {@code chunks}. Its function sees chunk boundaries, so it is given whole chunks; or
 * where rows differ in what they match, each stretch of like ones.
 */
public final class ChunksBody extends PerChunkBody {
  private final DeclaredTypes declared;
  private final PlainCall call;
  private final List<Store> optionals = new ArrayList<>();

  ChunksBody(Binding binding, DeclaredTypes declared, PlainCall call) {
    super(binding);
    this.declared = declared;
    this.call = call;
    for (Store store : binding.optionals() == null ? new Store[0] : binding.optionals()) {
      optionals.add(requireNonNull(store));
    }
  }

  @Override
  void visit(TableChunk chunk, int from, int to, int chosen, Workspace work) throws Exception {
    boolean all = chosen == to - from;
    for (int first = all ? from : Workspace.nextRow(work.rows, from); first < to; ) {
      int end = all && optionals.isEmpty() ? to : endOfStretch(chunk, first, to, all, work.rows);
      callOn(chunk, first, end, work);
      first = all ? end : Workspace.nextRow(work.rows, end);
    }
  }

  private int endOfStretch(TableChunk chunk, int first, int to, boolean all, long[] rows) {
    for (int word = first / Long.SIZE; word * Long.SIZE < to; word++) {
      long unlike = all ? 0 : ~rows[word];
      for (Store store : optionals) {
        unlike |= filter.absent(store, chunk, word) ^ (isAbsent(store, chunk, first) ? -1L : 0);
      }
      unlike &= RowBits.range(word, first, to);
      if (unlike != 0) {
        return word * Long.SIZE + Long.numberOfTrailingZeros(unlike);
      }
    }
    return to;
  }

  private boolean isAbsent(Store store, TableChunk chunk, int row) {
    return (filter.absent(store, chunk, row / Long.SIZE) & 1L << row) != 0;
  }

  private void callOn(TableChunk chunk, int first, int end, Workspace work) throws Exception {
    List<Store> absent = List.of();
    if (!optionals.isEmpty()) {
      absent = new ArrayList<>(optionals);
      absent.removeIf(store -> !isAbsent(store, chunk, first));
    }
    ChunkView view = new ChunkView(declared, chunk, first, end, absent);
    OldValues before = OldValues.of(declared, chunk, first, end);
    Runnable outer = before != null && isSerial() ? offer(before::markChanges) : null;
    try {
      call.invoke(view, supply.argumentsFor(work, chunk.handle(first)));
    } finally {
      view.expire();
      withdraw(outer);
      if (before != null) {
        before.markChanges();
      }
      for (Store store : declared.watched()) {
        if (before == null || !before.covers(store)) {
          markIfNewlyWatched(store, chunk);
        }
      }
    }
  }
}
