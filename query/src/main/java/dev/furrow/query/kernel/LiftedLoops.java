package dev.furrow.query.kernel;

import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.kernel.graph.Budget;
import dev.furrow.query.kernel.graph.ColumnRef;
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

  /**
   * The scratch columns that carry values between the stages, which a stage's vector loops leave
   * alone.
   */
  private final int sharedColumns;

  private final Lanes lanes;
  private final List<Staging.Stage> stages;
  private final Loop[] scalar;
  private final boolean isLong;
  private final AtomicBoolean warmupAsked = new AtomicBoolean();
  private volatile Loop @Nullable [] vector;
  private volatile @Nullable String warmupFailure;

  /** Threads may lose each other's counts, which only delays the warm-up. */
  private long scalarRows;

  LiftedLoops(RowFunction function, Program loop, int uniforms) {
    this.function = function;
    this.uniforms = uniforms;
    this.readsEntities = loop.columns().contains(ColumnRef.ENTITY);
    this.escapes = loop.escapes();
    // Asking for the width loads much of the Vector API.
    int bits = Lanes.dependOnWidth(loop) ? Jvm.vectorBits() : Jvm.WIDEST;
    this.lanes = Lanes.of(loop, bits);
    this.stages = Staging.split(loop, lanes, Budget.SCALAR, 0);
    this.sharedColumns = scratchColumnsOf(stages);
    this.scratchColumns = sharedColumns;
    this.isLong =
        Jvm.WARMS_UP && stages.size() > 2 && stages.stream().noneMatch(Staging.Stage::laneByLane);
    this.scalar =
        stages.stream().map(s -> new ScalarLoop(function, s.program())).toArray(Loop[]::new);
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
      loops = compileVector(_ -> true);
      vector = loops;
    }
    return loops;
  }

  /**
   * Makes the vector loops. Whether the JIT boxes a long one depends on what else it has seen, so
   * one that fails the test is cut finer, and failing that its stage stays scalar. Stages that go
   * lane by lane are the scalar form's own, which are warm from use.
   */
  Loop[] compileVector(Predicate<Loop> isFit) {
    List<Loop> fit = new ArrayList<>();
    for (int i = 0; i < scalar.length; i++) {
      Staging.Stage stage = stages.get(i);
      List<Loop> loops =
          stage.laneByLane()
              ? null
              : compileVector(
                  stage.program(),
                  List.of(Budget.VECTOR, Budget.FINE, Budget.FINEST),
                  sharedColumns,
                  isFit);
      fit.addAll(loops != null ? loops : List.of(scalar[i]));
    }
    return fit.toArray(new Loop[0]);
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // One thread at a time compiles.
  private @Nullable List<Loop> compileVector(
      Program program, List<Budget> budgets, int firstColumn, Predicate<Loop> isFit) {
    if (budgets.isEmpty()) {
      return null;
    }
    List<Staging.Stage> parts = Staging.split(program, lanes, budgets.getFirst(), firstColumn);
    int inUse = Math.max(firstColumn, scratchColumnsOf(parts));
    scratchColumns = Math.max(scratchColumns, inUse);
    List<Loop> loops = new ArrayList<>();
    for (Staging.Stage part : parts) {
      Loop loop = LoopCompiler.vector(function, part.program(), Jvm.vectorBits());
      List<Loop> fit =
          isFit.test(loop)
              ? List.of(loop)
              : compileVector(part.program(), budgets.subList(1, budgets.size()), inUse, isFit);
      if (fit == null) {
        return null;
      }
      loops.addAll(fit);
    }
    return loops;
  }

  /**
   * Returns the one loop that does everything with no scratch and no escape, if there is such a
   * loop.
   */
  @Nullable Loop whole(boolean vectors) {
    Loop[] loops = vectors ? vector : scalar;
    return loops != null && loops.length == 1 && !escapes && !readsEntities ? loops[0] : null;
  }

  /**
   * Returns whether calling the method is better than the scalar loops, for this many rows. The JIT
   * compiles each of those by itself, and passing values between many costs more than it saves.
   */
  boolean isBetterCalled(boolean vectors, int rows) {
    return isLong && (!vectors || fastest(rows)[0].equals(scalar[0]));
  }

  void publish(Loop[] loops) {
    vector = loops;
  }

  boolean warms(Loop loop) {
    return new Warmup(function.slots(), uniforms, scratchColumns).warm(loop);
  }

  private void warm() {
    try {
      Loop[] fit = compileVector(this::warms);
      if (Arrays.equals(fit, scalar) && !stages.stream().allMatch(Staging.Stage::laneByLane)) {
        warmupFailure = "this JVM did not compile its SIMD loop for this CPU";
      } else {
        publish(fit);
      }
    } catch (RuntimeException | LinkageError e) {
      warmupFailure = "its SIMD loop failed to warm up: " + e;
    }
  }

  private static int scratchColumnsOf(List<Staging.Stage> stages) {
    return stages.stream()
        .flatMap(stage -> stage.program().columns().stream())
        .filter(column -> column.block() == ColumnRef.SCRATCH)
        .mapToInt(column -> column.field().bytesBefore() / Long.BYTES + 1)
        .max()
        .orElse(0);
  }
}
