package dev.furrow.query.kernel;

import static dev.furrow.storage.RowBits.WORDS;
import static java.util.Objects.requireNonNull;

import dev.furrow.Commands;
import dev.furrow.Entity;
import dev.furrow.storage.Descent;
import dev.furrow.storage.RowBits;
import dev.furrow.storage.Store;
import dev.furrow.storage.TableChunk;
import dev.furrow.storage.Watch;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What one thread needs to run a system. Only that thread may use it. */
public final class Workspace {
  static final long SCRATCH_PITCH = TableChunk.pitch(TableChunk.MAX_ROWS);

  private static final int MAX_PARAMETERS = 8;

  /** The rows of the current chunk that the system visits, unless it visits all. */
  public final long[] rows = new long[WORDS];

  /** For each optional parameter, by its position, the rows that lack it. */
  public final long[] absent = new long[MAX_PARAMETERS * WORDS];

  /** The function's arguments, where some belong to this thread. */
  public final @Nullable Object[] arguments = new Object[MAX_PARAMETERS];

  /** Takes the results of preloading, which mean nothing. */
  public int preloaded;

  /** The rows that a masked loop may write. */
  final long[] mask = new long[WORDS];

  /**
   * The rows that a lifted loop left to the user's method, and then for each written component the
   * rows that changed. All clear between chunks.
   */
  long[] marks = new long[WORDS];

  final Trays trays = new Trays();

  MemorySegment scratch = MemorySegment.NULL;

  /** How far a pair's second row is ahead of its first. */
  int shift;

  /** The row on which the user's method last threw, or -1. */
  int failedRow = -1;

  private final int hand;
  private final @Nullable Commands commands;
  private long failedHandle;
  private MemorySegment spare = MemorySegment.NULL;
  private int[] entries = new int[0];

  /**
   * @param hand the thread's number among those that may run one system at once
   */
  public Workspace(int hand, @Nullable Commands commands) {
    this.hand = hand;
    this.commands = commands;
  }

  /** Makes one that calls no user's function. */
  public Workspace() {
    this.commands = null;
    this.hand = 0;
  }

  /** Returns the first row at or after one whose bit is set, or a number past every row. */
  public static int nextRow(long[] rows, int row) {
    int word = row >>> 6;
    long bits = word < WORDS ? rows[word] & (-1L << row) : 0;
    while (bits == 0) {
      if (++word >= WORDS) {
        return TableChunk.MAX_ROWS;
      }
      bits = rows[word];
    }
    return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
  }

  public Commands commands() {
    return requireNonNull(commands);
  }

  public int hand() {
    return hand;
  }

  /** Returns room for the entries of one chunk's rows. */
  public int[] entries() {
    if (entries.length == 0) {
      entries = new int[TableChunk.MAX_ROWS * Descent.ENTRY];
    }
    return entries;
  }

  /** Returns the row of the latest failure, once; or -1 if it was not on a row. */
  public int takeFailedRow() {
    int row = failedRow;
    failedRow = -1;
    return row;
  }

  /** Says whose fault the latest failure was, where its row alone does not. */
  public void blame(long handle) {
    failedRow = -1;
    failedHandle = handle;
  }

  /** Returns the entity of the latest failure, once; or {@link Entity#NONE}. */
  public Entity takeFailedEntity(@Nullable TableChunk chunk) {
    int row = takeFailedRow();
    long handle = chunk != null && row >= 0 ? chunk.handle(row) : failedHandle;
    failedHandle = 0;
    return new Entity(handle);
  }

  /** Passes on the rows in which a written component changed, and clears them. */
  public void reportChanges(int written, Store store, TableChunk chunk, @Nullable Watch own) {
    int at = (1 + written) * WORDS;
    // A vector loop runs on past the last row.
    for (int word = chunk.count() / Long.SIZE; word < WORDS; word++) {
      marks[at + word] &= RowBits.range(word, 0, chunk.count());
    }
    store.markChanged(chunk, marks, at, own);
    Arrays.fill(marks, at, at + WORDS, 0);
  }

  public void reserveMarks(int written) {
    if (marks.length < (1 + written) * WORDS) {
      marks = new long[(1 + written) * WORDS];
    }
  }

  /** Returns memory that any system may use for the length of a task. */
  MemorySegment spare(long bytes) {
    if (spare.byteSize() < bytes) {
      spare = Arena.ofAuto().allocate(bytes, 64);
    }
    return spare;
  }

  void reserveScratch(int columns) {
    long bytes = columns * SCRATCH_PITCH * Long.BYTES;
    if (scratch.byteSize() < bytes) {
      scratch = Arena.ofAuto().allocate(bytes, 64);
    }
  }
}
