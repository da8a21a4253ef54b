package dev.furrow.query.kernel;

import static dev.furrow.storage.RowBits.WORDS;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.furrow.Fn;
import dev.furrow.query.kernel.CalledLoop.Walk;
import dev.furrow.storage.Blocks;
import dev.furrow.storage.RowBits;
import dev.furrow.storage.TableChunk;
import dev.furrow.storage.code.Support;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A kernel with one function instance's captured values and one world's blocks. One thread prepares
 * it, and then many may run it on different rows.
 */
public final class KernelRun {
  /** Where fewer than one row in this many is chosen, calling the method on those is quicker. */
  private static final int SPARSE = 12;

  private final Kernel kernel;
  private final Fn function;
  private final Blocks[] blocks;
  private final Source source;

  /** The captured values, and then the parameters. */
  private final @Nullable Object[] shared;

  private final int captures;
  private final LiftedFunction[] lifted;
  private final long[][] uniforms;

  /** Why this world will not use vector loops, or null if it will. */
  private final @Nullable String whyScalar;

  /** What a prelude threw, if one did, when they last ran. */
  private @Nullable Throwable preludeFailure;

  /** Only for explaining, so threads may race on it. */
  private @Nullable LiftedLoops lastUsed;

  /** Gives the parameters that are not made from rows. */
  @FunctionalInterface
  public interface Source {
    @Nullable Object[] argumentsFor(Workspace work);
  }

  public KernelRun(
      Kernel kernel, Fn function, Object[] captured, Blocks[] blocks, Source source, boolean simd) {
    this.kernel = kernel;
    this.function = function;
    this.blocks = blocks;
    this.source = source;
    this.captures = captured.length;
    this.shared = Arrays.copyOf(captured, captures + kernel.function().parameters().size());
    boolean calls = kernel.lifted.isEmpty() || Jvm.isDebugged();
    this.lifted = calls ? new LiftedFunction[0] : kernel.lifted.toArray(new LiftedFunction[0]);
    this.uniforms = new long[lifted.length][];
    for (int i = 0; i < lifted.length; i++) {
      uniforms[i] = new long[lifted[i].uniforms];
    }
    if (kernel.vectorObstacle() != null) {
      whyScalar = kernel.vectorObstacle();
    } else if (calls) {
      whyScalar = "a debugger can attach, so the method is called for its breakpoints";
    } else if (!simd) {
      whyScalar = "the world was built with simd(false)";
    } else {
      whyScalar = Jvm.hasVectors() ? null : "Java was started without " + Jvm.VECTOR_MODULE;
    }
  }

  /** Returns why the rows do not go through a vector loop, or null if they do or soon will. */
  public @Nullable String whyScalar() {
    if (whyScalar != null) {
      return whyScalar;
    }
    return preludeFailure == null
        ? loopsInUse().warmupFailure()
        : "reading a value that all rows share threw " + preludeFailure.getClass().getSimpleName();
  }

  public Blocks[] blocks() {
    return blocks;
  }

  public boolean isWarm() {
    return lifted.length > 0 && loopsInUse().isWarm();
  }

  /** Takes the parameters that all rows and threads share in this run. */
  public void prepare(@Nullable Object[] arguments) {
    System.arraycopy(arguments, 0, shared, captures, shared.length - captures);
    try {
      for (int i = 0; i < lifted.length; i++) {
        lifted[i].prelude.run(shared, uniforms[i]);
      }
      preludeFailure = null;
    } catch (RuntimeException | Error e) {
      // Perhaps no row reaches the read, or the class initialiser, that failed.
      preludeFailure = e;
    }
  }

  /**
   * Runs a range of rows that starts at a multiple of 16, and ends at one or at the last row.
   *
   * @param chosen how many of them to visit; unless that is all, the workspace says which
   * @param tracked whether to mark the rows that change, in the workspace
   */
  public void run(TableChunk chunk, int from, int to, int chosen, boolean tracked, Workspace work)
      throws Exception {
    boolean all = chosen == to - from;
    if (lifted.length == 0 || preludeFailure != null || (!all && chosen * SPARSE < to - from)) {
      call(all ? Walk.EVERY : Walk.MARKED, work.rows, chunk, from, to, tracked, work);
      return;
    }
    boolean escapes = false;
    for (int absent = 0; absent < lifted.length; absent++) {
      int rows = all && lifted.length == 1 ? chosen : mask(absent, from, to, all, work);
      if (rows > 0) {
        LiftedLoops loops = lifted[absent].loops(rows < to - from, tracked);
        run(loops, uniforms[absent], chunk, from, to, work);
        escapes |= loops.escapes;
      }
    }
    if (escapes && Workspace.nextRow(work.marks, from) < TableChunk.MAX_ROWS) {
      try {
        call(Walk.MARKED, work.marks, chunk, from, to, tracked, work);
      } finally {
        Arrays.fill(work.marks, 0, WORDS, 0);
      }
    }
  }

  /** Runs a range of a {@link Descent}'s entries. */
  public void runListed(
      TableChunk chunk, int[] entries, int from, int to, boolean tracked, Workspace work)
      throws Exception {
    Walk walk = chunk.capacity() == TableChunk.MAX_ROWS ? Walk.LISTED_IN_FULL_SIZE : Walk.LISTED;
    call(walk, entries, chunk, from, to, tracked, work);
  }

  private void call(
      Walk walk, Object rows, TableChunk chunk, int from, int to, boolean tracked, Workspace work)
      throws Exception {
    kernel
        .called(walk, tracked)
        .run(function, blocks, chunk, source.argumentsFor(work), rows, work, from, to);
  }

  private void run(
      LiftedLoops loops, long[] values, TableChunk chunk, int from, int to, Workspace work) {
    if (!loops.equals(lastUsed)) {
      lastUsed = loops;
    }
    if (loops.scratchColumns > 0) {
      work.reserveScratch(loops.scratchColumns);
      if (loops.readsEntities) {
        listEntities(chunk, from, to, work.scratch);
      }
    }
    for (Loop stage : whyScalar == null ? loops.fastest(to - from) : loops.scalar()) {
      stage.run(blocks, chunk.id(), values, work, from, to);
    }
  }

  /** Masks the chosen rows that lack just these optionals, and returns how many there are. */
  private int mask(int absent, int from, int to, boolean all, Workspace work) {
    int count = 0;
    for (int word = 0; word < WORDS; word++) {
      long rows = all ? RowBits.range(word, from, to) : work.rows[word];
      for (int i = 0; i < kernel.optionals.size(); i++) {
        long lacking = work.absent[kernel.optionals.get(i) * WORDS + word];
        rows &= (absent & 1 << i) != 0 ? lacking : ~lacking;
      }
      work.mask[word] = rows;
      count += Long.bitCount(rows);
    }
    return count;
  }

  private LiftedLoops loopsInUse() {
    LiftedLoops loops = lastUsed;
    return loops != null ? loops : lifted[0].loops(false, false);
  }

  private static void listEntities(TableChunk chunk, int from, int to, MemorySegment scratch) {
    MemorySegment column = Support.offHeap(scratch);
    for (int row = from; row < to; row++) {
      column.set(JAVA_LONG_UNALIGNED, (long) row * Long.BYTES, chunk.handle(row));
    }
  }
}
