package dev.furrow.query;

import static dev.furrow.storage.RowBits.WORDS;

import dev.furrow.storage.RowBits;
import dev.furrow.storage.Store;
import dev.furrow.storage.TableChunk;
import dev.furrow.storage.Watch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The types whose additions and changes one system reads, and what it has yet to see of them. */
final class Changes {
  /** For each type, whether a new value counts. */
  private final Map<Store, Boolean> types;

  private Watch[] watches = {};

  Changes(Map<Store, Boolean> types) {
    this.types = types;
  }

  Set<Store> types() {
    return types.keySet();
  }

  boolean any() {
    return watches.length != 0;
  }

  void start(String reader) {
    List<Watch> started = new ArrayList<>();
    types.forEach((store, changes) -> started.add(Watch.start(store, changes, reader)));
    watches = started.toArray(new Watch[0]);
  }

  void stop() {
    for (Watch watch : watches) {
      watch.stop();
    }
  }

  @Nullable Watch on(Store store) {
    for (Watch watch : watches) {
      if (watch.store().equals(store)) {
        return watch;
      }
    }
    return null;
  }

  boolean mayHave(TableChunk chunk) {
    for (Watch watch : watches) {
      if (watch.mayHave(chunk)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the rows, in one of a chunk's words, that have news. */
  long word(TableChunk chunk, int word) {
    long news = 0;
    for (Watch watch : watches) {
      news |= watch.word(chunk, word);
    }
    return news;
  }

  /** Sets the bits of a range's rows that have news. */
  void select(TableChunk chunk, int from, int to, long[] rows) {
    boolean whole = from == 0 && to == chunk.count();
    for (int word = 0; word < WORDS; word++) {
      rows[word] = whole ? word(chunk, word) : word(chunk, word) & RowBits.range(word, from, to);
    }
  }

  /** Counts some rows as seen. */
  void take(TableChunk chunk, long[] rows, boolean holdsChunk) {
    for (Watch watch : watches) {
      watch.clear(chunk, rows, holdsChunk);
    }
  }

  /** Undoes {@link #take}. */
  void putBack(TableChunk chunk, long[] rows) {
    if (any()) {
      watches[0].mark(chunk, rows, 0);
    }
  }
}
