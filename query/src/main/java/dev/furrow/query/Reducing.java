package dev.furrow.query;

import static java.util.Objects.requireNonNull;

import dev.furrow.Fn;
import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.bytecode.Slot;
import dev.furrow.query.kernel.Fold;
import dev.furrow.query.kernel.Workspace;
import dev.furrow.query.purity.Purity;
import dev.furrow.spi.Reducer;
import dev.furrow.storage.Blocks;
import dev.furrow.storage.Resources;
import dev.furrow.storage.RowBits;
import dev.furrow.storage.Storage;
import dev.furrow.storage.Table;
import dev.furrow.storage.TableChunk;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Combines a reduction's values: each chunk's on the thread that visits it, and then the chunks' in
 * storage order. So the grouping follows from the world's state alone.
 */
final class Reducing {
  private final Reducer reducer;
  private final Storage storage;
  private final int slot;
  private final List<Class<?>> published;
  private final @Nullable Fold fold;

  // By chunk id: how many rows it had, and what they came to.
  private int[] counts = {};
  private long[] words = {};
  private @Nullable Object[] objects = {};

  private @Nullable Object result;

  Reducing(Reducer reducer, RowFunction function, Storage storage) {
    Slot values = function.results().getFirst();
    this.reducer = reducer;
    this.storage = storage;
    this.slot = function.slots().indexOf(values);
    this.fold =
        reducer.combine() == null ? null : Analyses.of(reducer.combine()).fold(values.layout());
    this.published = published(reducer);
    for (Class<?> type : published) {
      if (!Resources.canHold(type)) {
        throw new IllegalArgumentException(
            "%s puts its result into %s, which cannot be a resource. Wrap it in a record that is not a Component."
                .formatted(function.user().name(), type.getSimpleName()));
      }
    }
  }

  /** Returns the resource that a reduction sets, if any. */
  static List<Class<?>> published(@Nullable Reducer reducer) {
    return reducer == null || reducer.into() == null
        ? List.of()
        : List.of(Analyses.of(reducer.into()).user.type().returnType());
  }

  /** Returns a side effect of the user's functions that it calls, or null. */
  static @Nullable String sideEffect(Reducer reducer, RowFunction function) {
    String effect = reducer.combine() == null ? null : Analyses.sideEffectOf(reducer.combine());
    effect =
        effect != null || reducer.into() == null ? effect : Analyses.sideEffectOf(reducer.into());
    return effect != null
        ? effect
        : Purity.sideEffectOfReading(List.of(function.results().getFirst().layout()));
  }

  Object result() {
    return requireNonNull(result);
  }

  void prepare() {
    int chunks = storage.tables().chunkIdLimit();
    if (counts.length < chunks) {
      counts = new int[chunks];
      words = new long[chunks];
      objects = new Object[fold == null ? 0 : chunks];
    }
    Arrays.fill(counts, 0);
  }

  /**
   * @param chosen how many of the rows have values; unless that is all, the workspace says which
   */
  void fold(TableChunk chunk, int chosen, Blocks[] blocks, Workspace work) throws Exception {
    boolean all = chosen == chunk.count();
    counts[chunk.id()] = chosen;
    if (fold == null) {
      MemorySegment column = blocks[slot].block(0);
      words[chunk.id()] =
          all
              ? NumberFolds.all(reducer.kind(), column, chosen)
              : NumberFolds.some(reducer.kind(), column, work.rows);
      return;
    }
    for (int word = 0; all && word < RowBits.WORDS; word++) {
      work.rows[word] = RowBits.range(word, 0, chosen);
    }
    objects[chunk.id()] =
        fold.fold(requireNonNull(reducer.combine()), blocks[slot], work.rows, work);
    blocks[slot].clearObjects(0, 0, chunk.count());
  }

  @SuppressWarnings("unchecked") // The API gave these functions their types.
  void finish(List<Table> inOrder) throws Exception {
    Reducer.Kind kind = reducer.kind();
    Object own = reducer.first();
    long word = NumberFolds.identity(kind);
    long count = 0;
    for (Table table : inOrder) {
      for (int i = 0; i < table.chunkCount(); i++) {
        int id = table.chunk(i).id();
        count += counts[id];
        if (counts[id] > 0 && reducer.combine() instanceof Fn.Each2<?, ?, ?> combine) {
          own =
              Fold.checked(
                  ((Fn.Each2<Object, Object, ?>) combine)
                      .apply(requireNonNull(own), requireNonNull(objects[id])));
          objects[id] = null;
        } else if (counts[id] > 0) {
          word = NumberFolds.combine(kind, word, words[id]);
        }
      }
    }
    result = own != null ? own : NumberFolds.result(kind, word, count);
    if (reducer.into() instanceof Fn.Each1<?, ?> into) {
      var _ =
          storage.resources().set(published.getFirst(), ((Fn.Each1<Object, ?>) into).apply(result));
    }
  }
}
