package dev.furrow.query;

import static dev.furrow.query.kernel.SlotBlocks.TILE;

import dev.furrow.Entity;
import dev.furrow.query.bytecode.Slot;
import dev.furrow.query.kernel.KernelRun;
import dev.furrow.query.kernel.Workspace;
import dev.furrow.storage.Amounts;
import dev.furrow.storage.Blocks;
import dev.furrow.storage.Catalog;
import dev.furrow.storage.Store;
import dev.furrow.storage.Table;
import dev.furrow.storage.TableChunk;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The body of a {@code pairs}. The entities are cut into strips, and two strips make a tile, which
 * one thread copies and works through: it pairs each first row with the second row 0 ahead, then 1
 * ahead, and so on. That is a plain loop over rows, whose sums grow in one order at any vector
 * width.
 *
 * <p>Each entity has one sum as the first of its pairs and one as the second. So tiles whose strips
 * are equally far apart share no sum, and can run at once.
 */
public final class PairsBody extends PerChunkBody {
  private final KernelRun run;
  private final List<Slot> slots;

  /** For each slot, where its values come from; null for sums and entities. */
  private final @Nullable Store[] sources;

  private final Store target;
  private final Amounts amounts;
  private final int stride;
  private final Workspace listing = new Workspace();
  private int[] locations = {};
  private int size;

  // In the form that Amounts lands.
  private long[] firstSums = {};
  private long[] secondSums = {};

  PairsBody(Binding binding, KernelRun run) {
    super(binding);
    Catalog catalog = filter.storage.catalog();
    this.run = run;
    this.slots = run.kernel().function().slots();
    this.sources = new Store[slots.size()];
    for (int i = 0; i < sources.length; i++) {
      Class<?> type = slots.get(i).layout().type();
      sources[i] = type == Entity.class || isSum(slots.get(i)) ? null : catalog.store(type);
    }
    this.target = catalog.store(slots.getLast().layout().type());
    this.amounts = Amounts.of(target);
    this.stride = Amounts.strideOf(target.layout());
  }

  @Override
  public KernelRun loops() {
    return run;
  }

  /** Returns about how many pairs there are, before a run is prepared. */
  public long pairs() {
    long entities = 0;
    for (Table table : matches().tables()) {
      entities += table.size();
    }
    return entities * entities / 2;
  }

  /** Returns how many strips this run has. */
  public int strips() {
    return Math.ceilDiv(size, TILE);
  }

  /** Runs the pairs between one strip and the same or a later one. */
  public void runTile(int firstStrip, int secondStrip, Workspace work) throws Exception {
    int first = firstStrip * TILE;
    int second = secondStrip * TILE;
    int firstRows = Math.min(TILE, size - first);
    int secondRows = Math.min(TILE, size - second);
    boolean same = first == second;
    // Between two strips, the second repeats, so that every shift covers all of the first.
    int repeated = same ? secondRows : secondRows + firstRows;
    Blocks[] blocks = run.blocks(work);
    for (int i = 0; i < blocks.length; i++) {
      if (slots.get(i).isShifted()) {
        fill(i, blocks[i], second, secondRows, repeated);
      } else {
        fill(i, blocks[i], first, firstRows, firstRows);
      }
    }
    try {
      for (int shift = same ? 1 : 0; shift < secondRows; shift++) {
        run.runPairs(same ? firstRows - shift : firstRows, shift, work);
      }
    } catch (Throwable e) {
      int row = work.takeFailedRow();
      work.blame(row < 0 ? Entity.NONE.bits() : handleAt(first + row));
      throw e;
    }
    PairSums.add(blocks[blocks.length - 2], firstRows, firstSums, first, firstRows);
    PairSums.add(blocks[blocks.length - 1], repeated, secondSums, second, secondRows);
  }

  @Override
  public void land() throws Exception {
    super.land();
    if (size > 1) {
      PairSums.merge(target.layout(), firstSums, secondSums, size);
      amounts.land(firstSums, 0, size * stride);
    }
  }

  @Override
  void prepare(@Nullable Object[] arguments) throws Exception {
    run.prepare(arguments);
    size = 0;
    visitAll(listing);
    int words = Math.multiplyExact(size, stride);
    if (firstSums.length < words) {
      firstSums = new long[words];
      secondSums = new long[words];
    }
    Arrays.fill(firstSums, 0, words, 0);
    Arrays.fill(secondSums, 0, words, 0);
    for (int i = 0; i < size; i++) {
      firstSums[i * stride] = locations[i];
    }
  }

  @Override
  void visit(TableChunk chunk, int from, int to, int chosen, Workspace work) {
    if (size + chosen > locations.length) {
      locations = Arrays.copyOf(locations, size + chosen + size / 2);
    }
    for (int row = from; row < to; row++) {
      if (isChosen(row, chosen == to - from, work)) {
        locations[size++] = chunk.location(row);
      }
    }
  }

  /** Fills some rows with a strip's entities, over and over. */
  private void fill(int slot, Blocks blocks, int start, int entities, int rows) {
    Store source = sources[slot];
    if (isSum(slots.get(slot))) {
      PairSums.clear(blocks, rows);
      return;
    }
    for (int row = 0, length; row < entities; row += length) {
      int location = locations[start + row];
      length = 1;
      if (source == null) {
        blocks.block(0).setAtIndex(ValueLayout.JAVA_LONG, row, handleAt(start + row));
        continue;
      }
      int inChunk = location % TableChunk.MAX_ROWS;
      while (row + length < entities
          && inChunk + length < TableChunk.MAX_ROWS
          && locations[start + row + length] == location + length) {
        length++;
      }
      source.copy(location / TableChunk.MAX_ROWS, inChunk, blocks, 0, row, length);
    }
    for (int done = entities; done < rows; done *= 2) {
      blocks.copy(0, 0, blocks, 0, done, Math.min(done, rows - done));
    }
  }

  private long handleAt(int index) {
    return filter.storage.chunkAt(locations[index]).handle(locations[index] % TableChunk.MAX_ROWS);
  }

  private static boolean isSum(Slot slot) {
    return slot.role() == Slot.Role.FIRST_SUM || slot.role() == Slot.Role.SECOND_SUM;
  }
}
