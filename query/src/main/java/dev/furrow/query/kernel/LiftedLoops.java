package dev.furrow.query.kernel;

import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.kernel.graph.ColumnRef;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Hoisting;
import dev.furrow.query.kernel.graph.Program;
import dev.furrow.query.kernel.graph.Staging;
import dev.furrow.query.kernel.lift.Lifter.Lifted;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A lifted function's scalar loops and, once they are warm, its vector loops. Thread-safe. */
final class LiftedLoops {
  /** A program that does less than this would end before a warm-up could pay for itself. */
  private static final int ROWS_WORTH_WARMING = 200_000;

  final Prelude prelude;
  final int uniforms;
  final int scratchColumns;
  final boolean readsEntities;
  final boolean escapes;

  /** Why the function has no vector form, or null if it has one. */
  final @Nullable String vectorObstacle;

  private final RowFunction function;
  private final List<Program> stages;
  private final Loop[] scalar;
  private final AtomicBoolean warmupAsked = new AtomicBoolean();
  private volatile Loop @Nullable [] vector;
  private volatile @Nullable String warmupFailure;

  /** Threads may lose each other's counts, which only delays the warm-up. */
  private long scalarRows;

  LiftedLoops(RowFunction function, Graph graph, Lifted lifted) {
    Hoisting hoisted = Hoisting.of(graph, lifted.program());
    this.function = function;
    this.prelude = LoopCompiler.prelude(function, hoisted.uniforms(), lifted.checks());
    this.uniforms = hoisted.uniforms().size();
    this.readsEntities = hoisted.loop().columns().contains(ColumnRef.ENTITY);
    this.escapes = hoisted.loop().escapes();
    this.vectorObstacle = VectorCode.obstacle(hoisted.loop());
    this.stages = Staging.split(graph, hoisted.loop());
    this.scratchColumns =
        stages.stream()
            .flatMap(stage -> stage.columns().stream())
            .filter(column -> column.block() == ColumnRef.SCRATCH)
            .mapToInt(column -> column.field().bytesBefore() / Long.BYTES + 1)
            .max()
            .orElse(0);
    this.scalar = stages.stream().map(s -> LoopCompiler.scalar(function, s)).toArray(Loop[]::new);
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

  private void warm() {
    try {
      Loop[] loops = compileVector();
      Warmup warmup = new Warmup(function.components(), uniforms, scratchColumns);
      if (Arrays.stream(loops).allMatch(warmup::warm)) {
        vector = loops;
      } else {
        warmupFailure = "this JVM did not compile its SIMD loop for this CPU";
      }
    } catch (RuntimeException | LinkageError e) {
      warmupFailure = "its SIMD loop failed to warm up: " + e;
    }
  }

  private Loop[] compileVector() {
    int bits = Jvm.vectorBits();
    return stages.stream().map(s -> LoopCompiler.vector(function, s, bits)).toArray(Loop[]::new);
  }
}
