package dev.furrow.query.kernel;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.furrow.Commands;
import dev.furrow.Fn;
import dev.furrow.Tick;
import dev.furrow.storage.Blocks;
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
  private final Kernel kernel;
  private final Fn function;
  private final Blocks[] blocks;

  /** The captured values, and then the tick. */
  private final Object[] arguments;

  private final long[] uniforms;
  private final @Nullable LiftedLoops lifted;

  /** Why this world will not use vector loops, or null if it will. */
  private final @Nullable String whyScalar;

  /** What the prelude threw, if it did, when it last ran. */
  private @Nullable Throwable preludeFailure;

  public KernelRun(Kernel kernel, Fn function, Object[] captured, Blocks[] blocks, boolean simd) {
    this.kernel = kernel;
    this.function = function;
    this.blocks = blocks;
    this.arguments = Arrays.copyOf(captured, captured.length + 1);
    this.lifted = kernel.lifted == null || Jvm.isDebugged() ? null : kernel.lifted;
    this.uniforms = new long[lifted == null ? 0 : lifted.uniforms];
    if (kernel.vectorObstacle() != null) {
      whyScalar = kernel.vectorObstacle();
    } else if (lifted == null) {
      whyScalar = "a debugger can attach, so the method is called for its breakpoints";
    } else if (!simd) {
      whyScalar = "the world was built with simd(false)";
    } else {
      whyScalar = Jvm.hasVectors() ? null : "Java was started without " + Jvm.VECTOR_MODULE;
    }
  }

  /** Returns why the rows do not go through a vector loop, or null if they do or soon will. */
  public @Nullable String whyScalar() {
    if (whyScalar != null || lifted == null) {
      return whyScalar;
    }
    return preludeFailure == null
        ? lifted.warmupFailure()
        : "reading a value that all rows share threw " + preludeFailure.getClass().getSimpleName();
  }

  public boolean isWarm() {
    return lifted != null && lifted.isWarm();
  }

  public void prepare(Tick tick) {
    if (lifted == null) {
      return;
    }
    arguments[arguments.length - 1] = tick;
    try {
      lifted.prelude.run(arguments, uniforms);
      preludeFailure = null;
    } catch (RuntimeException | Error e) {
      // Perhaps no row reaches the read, or the class initialiser, that failed.
      preludeFailure = e;
    }
  }

  /** Runs a range of rows that starts at a multiple of 16, and ends at one or at the last row. */
  public void run(TableChunk chunk, int from, int to, Tick tick, Commands commands, Workspace work)
      throws Exception {
    LiftedLoops loops = lifted;
    if (loops == null || preludeFailure != null) {
      kernel.called().everyRow(function, blocks, chunk, tick, commands, work, from, to);
      return;
    }
    if (loops.scratchColumns > 0) {
      work.reserveScratch(loops.scratchColumns);
      if (loops.readsEntities) {
        listEntities(chunk, from, to, work.scratch);
      }
    }
    for (Loop stage : whyScalar == null ? loops.fastest(to - from) : loops.scalar()) {
      stage.run(blocks, chunk.id(), uniforms, work, from, to);
    }
    if (loops.escapes && work.nextEscape(from) < TableChunk.MAX_ROWS) {
      try {
        kernel.called().escapedRows(function, blocks, chunk, tick, commands, work, from, to);
      } finally {
        Arrays.fill(work.escapes, 0);
      }
    }
  }

  private static void listEntities(TableChunk chunk, int from, int to, MemorySegment scratch) {
    MemorySegment column = Support.offHeap(scratch);
    for (int row = from; row < to; row++) {
      column.set(JAVA_LONG_UNALIGNED, (long) row * Long.BYTES, chunk.handle(row));
    }
  }
}
