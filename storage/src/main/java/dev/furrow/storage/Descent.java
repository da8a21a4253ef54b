package dev.furrow.storage;

import static dev.furrow.storage.LinkGraph.OUT;

import dev.furrow.ChildOf;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/**
 * The order in which children are visited after their parents. Only the thread that holds the world
 * may call it.
 *
 * <p>Children's chunks, in storage order, are cut into stretches. Roots are wave 0. A child is in
 * its parent's wave if it comes later in the same stretch, and else in the next. So the stretches
 * of one wave can run side by side, and a tree that was spawned from the top down takes about one
 * pass. Within a chunk, rows go level by level, so that few have to wait for the one just before.
 *
 * <p>The order is kept until a parent or a child moves: its bits mark those rows.
 */
public final class Descent extends RowBits {
  /** The words of an entry: a row, and its parent's location. */
  public static final int ENTRY = 2;

  /** The entries for the rows of a chunk of roots. */
  private static final int[] ROOTS = rootEntries();

  /** Enough to keep threads busy. With more, more children would have to wait for the next wave. */
  private static final int STRETCHES = 32;

  /** Some entries, all of one chunk and one wave. Those of one stretch must run in order. */
  public record Batch(int wave, int stretch, TableChunk chunk, int from, int to) {}

  private final Storage storage;
  private final LinkType childOf;

  // For sorting one batch, and all zero between.
  private final int[] levels = new int[TableChunk.MAX_ROWS];
  private final int[] levelStarts = new int[TableChunk.MAX_ROWS + 2];
  private final int[] sorted = new int[TableChunk.MAX_ROWS * ENTRY];

  private List<Batch> batches = List.of();
  private int[] entries = new int[0];

  /** By id, each chunk's position among the children's, from 1; and 0 for a chunk of roots. */
  private final IntIntHashMap positions = new IntIntHashMap();

  private int chunksAStretch;
  private boolean moved = true;
  private long linkVersion;
  private long transfers;
  private long version;

  private Descent(Storage storage) {
    super(null);
    this.storage = storage;
    this.childOf = storage.catalog().store(ChildOf.class).asLinks();
  }

  /** Starts to follow a world's rows. The caller must hold the gate. */
  public static Descent start(Storage storage) {
    Descent descent = new Descent(storage);
    storage.track(descent);
    return descent;
  }

  public boolean holdsRoots(Table table) {
    return !table.has(childOf.store);
  }

  /**
   * Returns the array that a chunk's ranges refer to. Any thread may call it, and none change it.
   */
  public int[] entries(TableChunk chunk) {
    return childOf.store.isIn(chunk) ? entries : ROOTS;
  }

  /** Returns the batches of all children, in order. */
  public List<Batch> batches() {
    return batches;
  }

  /** Brings the order up to date, and returns a number that changes whenever it does. */
  public long refresh() {
    if (moved
        || linkVersion != childOf.graph.version()
        || transfers != storage.chunks.transfers()) {
      rebuild();
      moved = false;
      linkVersion = childOf.graph.version();
      transfers = storage.chunks.transfers();
      version++;
    }
    return version;
  }

  @Override
  void carry(int from, int to) {
    drop(from, 0);
  }

  @Override
  void drop(int location, long handle) {
    moved |= get(location);
    super.drop(location, handle);
  }

  private void rebuild() {
    Arrays.fill(words, 0);
    List<TableChunk> chunks = new ArrayList<>();
    for (Table table : storage.tables().inStorageOrder()) {
      chunks.addAll(holdsRoots(table) ? List.of() : table.chunks);
    }
    positions.clear();
    chunks.forEach(chunk -> positions.put(chunk.id, positions.size() + 1));
    chunksAStretch = Math.max(1, chunks.size() / STRETCHES);
    int[] waves = new int[chunks.isEmpty() ? 0 : storage.index.size()];
    IntArrayList unknown = new IntArrayList();
    int[] starts = new int[childOf.graph.size() + 2];
    for (TableChunk chunk : chunks) {
      for (int row = 0; row < chunk.count; row++) {
        starts[waveOf(chunk.slots[row], waves, unknown) + 1]++;
      }
    }
    for (int wave = 1; wave < starts.length; wave++) {
      starts[wave] += starts[wave - 1];
    }
    entries = new int[childOf.graph.size() * ENTRY];
    for (TableChunk chunk : chunks) {
      for (int row = 0; row < chunk.count; row++) {
        int at = starts[waves[chunk.slots[row]]]++ * ENTRY;
        entries[at] = chunk.location(row);
        entries[at + 1] = locationOf(parentOf(chunk.slots[row]));
        put(entries[at], true);
        put(entries[at + 1], true);
      }
    }
    cutIntoBatches(starts);
  }

  /** Climbs to an ancestor whose wave is known, and works out those on the way back down. */
  private int waveOf(int slot, int[] waves, IntArrayList unknown) {
    for (int next = slot; waves[next] == 0 && parentOf(next) >= 0; next = parentOf(next)) {
      unknown.add(next);
    }
    while (!unknown.isEmpty()) {
      int child = unknown.removeAtIndex(unknown.size() - 1);
      int parent = parentOf(child);
      int own = locationOf(child);
      int above = locationOf(parent);
      waves[child] = waves[parent] + (followsInStretch(own, above) ? 0 : 1);
    }
    return waves[slot];
  }

  /**
   * @param ends where each wave's entries end
   */
  private void cutIntoBatches(int[] ends) {
    batches = new ArrayList<>();
    int count = entries.length / ENTRY;
    for (int wave = 1, from = 0; from < count; wave += from == ends[wave] ? 1 : 0) {
      TableChunk chunk = storage.chunks.at(entries[from * ENTRY]);
      int to = from;
      while (to < ends[wave] && Location.chunk(entries[to * ENTRY]) == chunk.id) {
        to++;
      }
      sortByLevel(chunk, from, to);
      batches.add(new Batch(wave, positions.get(chunk.id) / chunksAStretch, chunk, from, to));
      from = to;
    }
  }

  /**
   * Sorts a batch by how many of each entry's ancestors are in it, and leaves rows for locations.
   */
  private void sortByLevel(TableChunk chunk, int from, int to) {
    int deepest = 0;
    for (int at = from * ENTRY; at < to * ENTRY; at += ENTRY) {
      int above = entries[at + 1];
      int row = Location.row(entries[at]);
      levels[row] = 1 + (Location.chunk(above) == chunk.id ? levels[Location.row(above)] : 0);
      levelStarts[levels[row] + 1]++;
      deepest = Math.max(deepest, levels[row]);
    }
    for (int level = 1; level <= deepest; level++) {
      levelStarts[level] += levelStarts[level - 1];
    }
    for (int at = from * ENTRY; at < to * ENTRY; at += ENTRY) {
      int row = Location.row(entries[at]);
      int place = levelStarts[levels[row]]++ * ENTRY;
      sorted[place] = row;
      sorted[place + 1] = entries[at + 1];
      levels[row] = 0;
    }
    System.arraycopy(sorted, 0, entries, from * ENTRY, (to - from) * ENTRY);
    Arrays.fill(levelStarts, 0, deepest + 2, 0);
  }

  private boolean followsInStretch(int child, int parent) {
    if (Location.chunk(child) == Location.chunk(parent)) {
      return parent < child;
    }
    int own = positions.get(Location.chunk(child));
    int above = positions.get(Location.chunk(parent));
    return above != 0 && above < own && above / chunksAStretch == own / chunksAStretch;
  }

  private int parentOf(int slot) {
    int edge = childOf.graph.first(OUT, slot);
    return edge == 0 ? -1 : childOf.graph.target(edge);
  }

  private int locationOf(int slot) {
    return storage.index.locate(storage.index.handle(slot));
  }

  private static int[] rootEntries() {
    int[] entries = new int[TableChunk.MAX_ROWS * ENTRY];
    for (int row = 0; row < TableChunk.MAX_ROWS; row++) {
      entries[row * ENTRY] = row;
      entries[row * ENTRY + 1] = Location.NOWHERE;
    }
    return entries;
  }
}
