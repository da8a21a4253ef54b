package dev.furrow.query.kernel;

import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.kernel.graph.ColumnRef;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Lanes;
import dev.furrow.query.kernel.graph.Program;
import dev.furrow.query.kernel.graph.Staging;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One form of a lifted function: its scalar loops and, once they are warm, its vector loops.
 * Thread-safe.
 */
final class LiftedLoops {
  /** A program that does less than this would end before a warm-up could pay for itself. */
  private static final int ROWS_WORTH_WARMING = 200_000;

  /** Grows before any loop that needs more is given out. */
  volatile int scratchColumns;

  final boolean readsEntities;
  final boolean escapes;

  private final int uniforms;
  private final RowFunction function;
  private final Lanes lanes;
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
    this.lanes = Lanes.of(loop, bits);
    this.stages = Staging.split(graph, loop, lanes);
    this.scratchColumns = scratchColumnsOf(stages);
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
   * Returns loops that are fit to use in place of these vector ones. Whether the JIT boxes a long
   * stage depends on what else it has seen, so one that it does is cut finer, and failing that
   * stays scalar. Stages that go lane by lane are warm from use.
   */
  Loop[] fit(Loop[] loops, Predicate<Loop> warms) {
    List<Loop> fit = new ArrayList<>();
    int inUse = scratchColumns;
    for (int i = 0; i < loops.length; i++) {
      boolean isFit = stages.get(i).laneByLane() || warms.test(loops[i]);
      List<Loop> finer = isFit ? List.of(loops[i]) : cutFiner(stages.get(i).program(), inUse);
      fit.addAll(isFit || finer.stream().allMatch(warms) ? finer : List.of(scalar[i]));
    }
    return fit.toArray(new Loop[0]);
  }

  /**
   * Returns the one loop that does everything with no scratch and no escape, if there is such a
   * loop.
   */
  @Nullable Loop whole(boolean vectors) {
    Loop[] loops = vectors ? vector : scalar;
    return loops != null && loops.length == 1 && !escapes && scratchColumns == 0 ? loops[0] : null;
  }

  void publish(Loop[] loops) {
    vector = loops;
  }

  boolean warms(Loop loop) {
    return new Warmup(function.slots(), uniforms, scratchColumns).warm(loop);
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the warm-up thread writes it.
  private List<Loop> cutFiner(Program stage, int firstColumn) {
    List<Staging.Stage> finer = Staging.splitFiner(stage, lanes, firstColumn);
    scratchColumns = Math.max(scratchColumns, scratchColumnsOf(finer));
    return finer.stream()
        .map(each -> LoopCompiler.vector(function, each.program(), Jvm.vectorBits()))
        .toList();
  }

  private static int scratchColumnsOf(List<Staging.Stage> stages) {
    return stages.stream()
        .flatMap(stage -> stage.program().columns().stream())
        .filter(column -> column.block() == ColumnRef.SCRATCH)
        .mapToInt(column -> column.field().bytesBefore() / Long.BYTES + 1)
        .max()
        .orElse(0);
  }

  private void warm() {
    try {
      Loop[] loops = compileVector();
      Loop[] fit = fit(loops, this::warms);
      if (Arrays.equals(fit, scalar) && !Arrays.equals(loops, scalar)) {
        warmupFailure = "this JVM did not compile its SIMD loop for this CPU";
      } else {
        publish(fit);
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
