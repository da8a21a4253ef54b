package dev.furrow.query.kernel;

import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.kernel.graph.ColumnRef;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Lanes;
import dev.furrow.query.kernel.graph.Program;
import dev.furrow.query.kernel.graph.Staging;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One form of a lifted function: its scalar loops and, once they are warm, its vector loops.
 * Thread-safe.
 */
final class LiftedLoops {
  /** A program that does less than this would end before a warm-up could pay for itself. */
  private static final int ROWS_WORTH_WARMING = 200_000;

  final int scratchColumns;
  final boolean readsEntities;
  final boolean escapes;

  private final int uniforms;
  private final RowFunction function;
  private final List<Staging.Stage> stages;
  private final Loop[] scalar;
  private final AtomicBoolean warmupAsked = new AtomicBoolean();
  private volatile Loop @Nullable [] vector;
  private volatile @Nullable String warmupFailure;

  /** Threads may lose each other's counts, which only delays the warm-up. */
  private long scalarRows;

  LiftedLoops(RowFunction function, Graph graph, Program loop, int uniforms) {
    this.function = function;
    this.uniforms = uniforms;
    this.readsEntities = loop.columns().contains(ColumnRef.ENTITY);
    this.escapes = loop.escapes();
    // Asking for the width loads much of the Vector API.
    int bits = Lanes.dependOnWidth(loop) ? Jvm.vectorBits() : Jvm.WIDEST;
    this.stages = Staging.split(graph, loop, Lanes.of(loop, bits));
    this.scratchColumns =
        stages.stream()
            .flatMap(stage -> stage.program().columns().stream())
            .filter(column -> column.block() == ColumnRef.SCRATCH)
            .mapToInt(column -> column.field().bytesBefore() / Long.BYTES + 1)
            .max()
            .orElse(0);
    this.scalar =
        stages.stream().map(s -> LoopCompiler.scalar(function, s.program())).toArray(Loop[]::new);
  }

  Loop[] scalar() {
    return scalar;
  }

  /** Returns the vector loops if they are ready, and else the scalar ones, for this many rows. */
  Loop[] fastest(int rows) {
    Loop[] ready = vector;
    return ready != null ? ready : whileCold(rows);
  }

  boolean isWarm() {
    return vector != null || !Jvm.WARMS_UP;
  }

  @Nullable String warmupFailure() {
    return warmupFailure;
  }

  private Loop[] whileCold(int rows) {
    if (!Jvm.WARMS_UP) {
      return withoutWarming();
    }
    if (!warmupAsked.get()) {
      scalarRows += rows;
      if (scalarRows >= ROWS_WORTH_WARMING && warmupAsked.compareAndSet(false, true)) {
        Warmup.THREAD.execute(this::warm);
      }
    }
    return scalar;
  }

  private synchronized Loop[] withoutWarming() {
    Loop[] loops = vector;
    if (loops == null) {
      loops = compileVector();
      vector = loops;
    }
    return loops;
  }

  /**
   * Returns the loops that are fit to use: those given, but the scalar one for any that the JIT
   * does not compile. Stages that go lane by lane are warm from use.
   */
  Loop[] warm(Loop[] loops) {
    Warmup warmup = new Warmup(function.slots(), uniforms, scratchColumns);
    Loop[] fit = scalar.clone();
    for (int i = 0; i < loops.length; i++) {
      if (!stages.get(i).laneByLane() && warmup.warm(loops[i])) {
        fit[i] = loops[i];
      }
    }
    return fit;
  }

  private void warm() {
    try {
      Loop[] loops = compileVector();
      Loop[] fit = warm(loops);
      if (Arrays.equals(fit, scalar) && !Arrays.equals(loops, scalar)) {
        warmupFailure = "this JVM did not compile its SIMD loop for this CPU";
      } else {
        vector = fit;
      }
    } catch (RuntimeException | LinkageError e) {
      warmupFailure = "its SIMD loop failed to warm up: " + e;
    }
  }

  private Loop[] compileVector() {
    Loop[] loops = scalar.clone();
    for (int i = 0; i < loops.length; i++) {
      if (!stages.get(i).laneByLane()) {
        loops[i] = LoopCompiler.vector(function, stages.get(i).program(), Jvm.vectorBits());
      }
    }
    return loops;
  }
}
