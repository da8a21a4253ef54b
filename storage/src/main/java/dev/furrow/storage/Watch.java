package dev.furrow.storage;

import static java.util.Objects.requireNonNull;

import dev.furrow.spi.image.MarkKey;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one reader has yet to see gain one type, or change it. Writers set the bits and the
 * reader clears them, so there is no counter to wrap, however long the reader waits.
 *
 * <p>Threads may mark and clear at once if they hold different words of a chunk. There is always
 * room for a row that has the type, so they never make the arrays grow.
 */
public class Watch extends RowBits {
  private final Store store;

  /** False for a chunk with no bit set, which spares a sparse reader two cache lines. */
  private boolean[] touched = new boolean[0];

  /** Whether a file had it, and its reader has not started. */
  boolean isUnclaimed;

  Watch(Store store) {
    super(store);
    this.store = store;
  }

  /**
   * Starts a watch, with every entity that has the type marked. The caller must hold the gate.
   *
   * @param changes whether replacing a value counts, as well as gaining one
   */
  public static Watch start(Store store, boolean changes, String reader) {
    MarkKey.Role role = changes ? MarkKey.Role.CHANGED : MarkKey.Role.ADDED;
    Set<MarkKey> claimed = new HashSet<>();
    for (RowState state : store.states) {
      if (state instanceof Watch other && !other.isUnclaimed && other.key != null) {
        claimed.add(other.key);
      }
    }
    String name =
        ReaderNames.unique(reader, other -> claimed.contains(new MarkKey(role, store, other)));
    Watch watch = keepFor(new MarkKey(role, store, name));
    watch.isUnclaimed = false;
    return watch;
  }

  /** Returns a reader's watch, and starts it if that reader has yet to. */
  static Watch keepFor(MarkKey key) {
    Watch watch = find(key);
    if (watch == null) {
      watch = new Watch((Store) requireNonNull(key.type()));
      watch.key = key;
      watch.isUnclaimed = true;
      watch.begin(key.role() == MarkKey.Role.CHANGED);
    }
    return watch;
  }

  /** Stops those that a file kept for scheduled systems, which this program does not have. */
  public static void stopUnclaimed(Storage storage) {
    for (Watch watch : List.copyOf(storage.watches)) {
      if (watch.isUnclaimed && ReaderNames.isScheduled(requireNonNull(watch.key).reader())) {
        watch.stop();
      }
    }
  }

  private static @Nullable Watch find(MarkKey key) {
    for (RowState state : ((Store) requireNonNull(key.type())).states) {
      if (state instanceof Watch watch && key.equals(watch.key)) {
        return watch;
      }
    }
    return null;
  }

  public final void stop() {
    store.storage.watches.remove(this);
    store.storage.tables().remove(this);
    store.watches = Arrays.stream(store.watches).filter(w -> !w.equals(this)).toArray(Watch[]::new);
    store.storage.catalog().review(store);
  }

  public final Store store() {
    return store;
  }

  /** Returns false if none of a chunk's rows is marked. */
  public final boolean mayHave(TableChunk chunk) {
    return touched[chunk.id];
  }

  /** Marks the rows of a chunk whose bits start at {@code at}. */
  public final void mark(TableChunk chunk, long[] rows, int at) {
    for (int word = 0; word < WORDS; word++) {
      if (rows[at + word] != 0) {
        words[chunk.id * WORDS + word] |= rows[at + word];
        touched[chunk.id] = true;
      }
    }
  }

  /**
   * Clears some rows of a chunk.
   *
   * @param holdsChunk whether no other thread has any of the chunk's rows
   */
  public final void clear(TableChunk chunk, long[] rows, boolean holdsChunk) {
    long[] words = this.words;
    int first = chunk.id * WORDS;
    long left = 0;
    for (int word = 0; word < WORDS; word++) {
      if (holdsChunk || rows[word] != 0) {
        words[first + word] &= ~rows[word];
        left |= words[first + word];
      }
    }
    if (holdsChunk && left == 0) {
      touched[chunk.id] = false;
    }
  }

  final void begin(boolean changes) {
    Storage storage = store.storage;
    storage.track(this);
    storage.watches.add(this);
    for (int i = 0; i < storage.tables().size(); i++) {
      Table table = storage.tables().get(i);
      if (isIn(table)) {
        table.chunks.forEach(chunk -> gain(chunk, 0, chunk.count));
      }
    }
    if (changes) {
      store.watches = Arrays.copyOf(store.watches, store.watches.length + 1);
      store.watches[store.watches.length - 1] = this;
      storage.catalog().review(store);
    }
  }

  final void mark(int location) {
    words[location >>> 6] |= 1L << location;
    touched[Location.chunk(location)] = true;
  }

  /** Passes on each marked location, and clears it. */
  final void drain(IntConsumer action) {
    for (int chunk = 0; chunk < touched.length; chunk++) {
      for (int at = chunk * WORDS; touched[chunk] && at < (chunk + 1) * WORDS; at++) {
        for (; words[at] != 0; words[at] &= words[at] - 1) {
          action.accept(at * Long.SIZE + Long.numberOfTrailingZeros(words[at]));
        }
      }
      touched[chunk] = false;
    }
  }

  @Override
  final void copyFrom(TableChunk chunk, long[] source, int at) {
    super.copyFrom(chunk, source, at);
    touched[chunk.id] = anyIn(chunk);
  }

  @Override
  final void reserve(int chunk) {
    if (chunk >= touched.length) {
      super.reserve(chunk);
      touched = Arrays.copyOf(touched, words.length / WORDS);
    }
  }

  @Override
  final void gain(TableChunk chunk, int from, int to) {
    reserve(chunk.id);
    for (int word = from / Long.SIZE; word * Long.SIZE < to; word++) {
      words[chunk.id * WORDS + word] |= range(word, from, to);
    }
    touched[chunk.id] = true;
  }

  @Override
  final void carry(int from, int to) {
    reserve(Location.chunk(to));
    if (get(from)) {
      put(from, false);
      mark(to);
    }
  }
}
