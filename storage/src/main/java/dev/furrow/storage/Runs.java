package dev.furrow.storage;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Makes the same change to many entities, with the result that {@link Rows} gives one at a time. It
 * takes the same steps on the index first, and then each type's values follow in a loop of its own.
 *
 * <p>A run stays within one source table and one target chunk, and moves rows only among chunks of
 * full size. The caller must hold the gate.
 */
public final class Runs {
  /** Fewer changes than this are quicker one at a time. */
  private static final int SHORTEST = 8;

  private final Storage storage;
  private final EntityIndex index;
  private final ChunkPool chunks;
  private final Tables tables;
  private final Rows rows;
  private int[] vacated = new int[0];

  Runs(Storage storage) {
    this.storage = storage;
    this.index = storage.index;
    this.chunks = storage.chunks;
    this.tables = storage.tables();
    this.rows = storage.rows();
  }

  /** Returns whether a change needs nothing but words, and so may be given to {@link #apply}. */
  public boolean isPlain(Change change, @Nullable BundleType part) {
    return switch (change) {
      case SPAWN -> requireNonNull(part).plainSpawn;
      case SET -> requireNonNull(part).plainSet;
      case REMOVE -> requireNonNull(part).plainRemove;
      case DESTROY -> storage.destruction().isPlain();
    };
  }

  /**
   * Makes changes that are {@code stride} words apart, each a handle and then any packed part.
   * Returns how many were skipped because their entity was dead.
   *
   * @param part null only to destroy
   */
  public int apply(
      Change change, @Nullable BundleType part, long[] words, int at, int stride, int count) {
    int skipped = 0;
    while (count > 0) {
      int done = count < SHORTEST ? 0 : run(change, part, words, at, stride, count);
      // After a run that ended early the next is likely to, so a few go one at a time.
      if (done < SHORTEST) {
        for (int end = Math.min(count, 2 * SHORTEST); done < end; done++) {
          skipped += one(change, part, words, at + done * stride) ? 0 : 1;
        }
      }
      at += done * stride;
      count -= done;
    }
    return skipped;
  }

  /**
   * Spawns entities whose plain parts are {@code stride} words apart, and of the same types.
   *
   * @param from where the first entity's parts start, each after its type's id
   */
  public void spawnParts(long[] words, int from, int to, int stride, int count) {
    Table table = tables.plus(null, words, from, to);
    for (int done = 0; done < count; ) {
      index.reserve(count - done);
      TableChunk chunk = chunks.roomIn(table);
      int first = chunk.count;
      int end = first + Math.min(count - done, chunk.capacity() - first);
      for (int at = from; at < to; ) {
        BundleType part = storage.catalog().bundle((int) words[at++]);
        part.packer()
            .unpackRun(part.stores, chunk.id, first, end, words, at + done * stride, stride);
        at += part.words;
      }
      rows.adopt(chunk, end);
      done += end - first;
    }
  }

  /** Returns false if the entity is dead. */
  private boolean one(Change change, @Nullable BundleType part, long[] words, int at) {
    return switch (change) {
      case SPAWN -> {
        rows.spawn(requireNonNull(part), words, at + 1);
        yield true;
      }
      case SET -> rows.set(words[at], requireNonNull(part), words, at + 1);
      case REMOVE -> rows.remove(words[at], requireNonNull(part)) || rows.isAlive(words[at]);
      case DESTROY -> rows.destroy(words[at]);
    };
  }

  /** Returns how many changes it made, which is none if the first is out of the ordinary. */
  private int run(
      Change change, @Nullable BundleType part, long[] words, int at, int stride, int count) {
    if (change == Change.SPAWN) {
      return spawn(requireNonNull(part), words, at, stride, count);
    }
    int location = index.locate(words[at]);
    if (location < 0) {
      return 0;
    }
    Table source = chunks.at(location).table;
    // Dropping a list reads its row, whose values a run has yet to move.
    if (requireNonNull(source.last).capacity() < TableChunk.MAX_ROWS || source.hasLists) {
      return 0;
    }
    if (part == null) {
      return move(source, null, words, at, stride, count);
    }
    Table target = change == Change.SET ? tables.plus(source, part) : tables.minus(source, part);
    TableChunk chunk = target.last;
    if (target == source
        || chunk == null
        || chunk.capacity() < TableChunk.MAX_ROWS
        || chunk.count == TableChunk.MAX_ROWS) {
      return 0;
    }
    int from = chunk.count;
    int moved = move(source, chunk, words, at, stride, count);
    if (change == Change.SET) {
      part.packer().unpackRun(part.stores, chunk.id, from, from + moved, words, at + 1, stride);
    }
    return moved;
  }

  private int spawn(BundleType part, long[] words, int at, int stride, int count) {
    index.reserve(Math.min(count, TableChunk.MAX_ROWS));
    TableChunk chunk = chunks.roomIn(tables.of(part));
    int from = chunk.count;
    int to = from + Math.min(count, chunk.capacity() - from);
    part.packer().unpackRun(part.stores, chunk.id, from, to, words, at + 1, stride);
    rows.adopt(chunk, to);
    return to - from;
  }

  /** With no target, the entities die. */
  private int move(
      Table source, @Nullable TableChunk target, long[] words, int at, int stride, int count) {
    TableChunk last = requireNonNull(source.last);
    int filler = Location.of(last.id, last.count - 1);
    int to = target == null ? Location.NOWHERE : Location.of(target.id, target.count);
    int room = target == null ? count : target.capacity() - target.count;
    int limit = Math.min(Math.min(count, room), last.count);
    if (vacated.length == 0) {
      vacated = new int[TableChunk.MAX_ROWS];
    }
    long clock = storage.clock();
    last.stamp = clock;
    if (target != null) {
      target.stamp = clock;
    }
    int[] from = vacated;
    int moved = 0;
    for (; moved < limit; moved++, at += stride) {
      long handle = words[at];
      int location = index.locate(handle);
      TableChunk chunk = location < 0 ? null : chunks.at(location);
      if (chunk == null || chunk.table != source) {
        break;
      }
      from[moved] = location;
      chunk.stamp = clock;
      rows.leave(chunk, location, last);
      if (source.hasStates) {
        RowState.vacate(source, handle, location, target == null ? to : to + moved, filler - moved);
      }
      if (target == null) {
        index.release(handle);
      } else {
        rows.enter(target, (int) handle);
      }
    }
    if (target != null) {
      RowState.arrive(source, target, target.count - moved, target.count);
    }
    for (Store store : source.valueStores) {
      if (store.blockAt(to) != null) {
        store.moveRun(from, moved, filler, to);
      } else {
        store.fillRun(from, moved, filler);
      }
    }
    if (last.count == 0) {
      chunks.retireLast(source);
    }
    return moved;
  }
}
