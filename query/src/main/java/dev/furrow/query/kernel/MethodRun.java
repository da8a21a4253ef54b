package dev.furrow.query.kernel;

import static dev.furrow.storage.RowBits.WORDS;

import dev.furrow.Component;
import dev.furrow.query.Context;
import dev.furrow.spi.RowFailure;
import dev.furrow.spi.StoredChunk;
import dev.furrow.spi.VectorMethod;
import dev.furrow.storage.Blocks;
import dev.furrow.storage.Store;
import dev.furrow.storage.TableChunk;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A {@link MethodKernel} with one world's blocks. */
public final class MethodRun implements VectorMethod {
  /** Fewer rows are quicker called. */
  private static final int FEWEST_ROWS = 8;

  /** After a range that did not suit the loop, this many more are not tried. */
  private static final int RANGES_TO_SKIP = 32;

  /** What one thread has to itself. */
  private final class Hand {
    final Workspace work;
    final Blocks[] open;
    final Uniforms uniforms;
    final Store[] written;
    final @Nullable Object[] arguments = new Object[1 + kernel.references.size()];
    int rangesToSkip;

    Hand(Workspace work, MethodKernel.Compiled compiled) {
      this.work = work;
      this.open = blocks.of(work);
      this.uniforms = new Uniforms(compiled.function().uniforms);
      this.written =
          compiled.written().stream().map(slot -> (Store) open[slot]).toArray(Store[]::new);
    }
  }

  private static final Object[] NOTHING_CAPTURED = {};

  private final MethodKernel kernel;
  private final SlotBlocks blocks;
  private final IntFunction<Workspace> workspaces;
  private final @Nullable Hand[] hands;
  private final @Nullable String whyScalar;

  public MethodRun(
      Class<?> type,
      Shape shape,
      List<Class<? extends Component>> components,
      Context context,
      IntFunction<Workspace> workspaces) {
    this.kernel = MethodKernel.of(type, shape, components);
    this.blocks = new SlotBlocks(kernel.slots, context.storage().catalog(), context.hands());
    this.workspaces = workspaces;
    this.hands = new Hand[context.hands()];
    this.whyScalar = Jvm.whyNoVectors(context.simd());
  }

  @Override
  public boolean run(
      StoredChunk rows,
      int from,
      int to,
      @Nullable Object[] objects,
      Object handle,
      int hand,
      Rows plainly)
      throws RowFailure {
    TableChunk chunk = (TableChunk) rows;
    MethodKernel.Compiled compiled =
        whyScalar != null || to - from < FEWEST_ROWS || KernelRun.isRagged(chunk, from, to)
            ? null
            : kernel.ready(to - from);
    if (compiled == null) {
      return false;
    }
    Hand own = hands[hand];
    if (own == null) {
      own = new Hand(workspaces.apply(hand), compiled);
      hands[hand] = own;
    }
    if (!suits(own, chunk)) {
      return false;
    }
    if (!prepare(compiled, own, from, to, objects, handle)) {
      own.rangesToSkip = RANGES_TO_SKIP;
      return false;
    }
    for (Store store : own.written) {
      store.markWritten(chunk);
    }
    LiftedLoops loops = compiled.loops();
    Loop[] stages = loops.fastest(to - from);
    own.work.reserveScratch(loops.scratchColumns);
    if (loops.readsEntities) {
      KernelRun.listEntities(chunk, from, to, own.work);
    }
    for (Loop stage : stages) {
      stage.run(own.open, chunk.id(), own.uniforms, own.work, from, to);
    }
    if (compiled.scatters()) {
      compiled.copier().scatter(objects, own.open[0], from, to);
    }
    if (loops.escapes) {
      callEscaped(own, chunk, from, to, plainly);
    }
    return true;
  }

  @Override
  public String explain() {
    return whyScalar != null ? "scalar: " + whyScalar : kernel.explain();
  }

  private static boolean suits(Hand own, TableChunk chunk) {
    if (own.rangesToSkip > 0) {
      own.rangesToSkip--;
      return false;
    }
    boolean suits = true;
    for (int slot = 1; slot < own.open.length; slot++) {
      suits &= own.open[slot].isIn(chunk);
    }
    for (Store store : own.written) {
      suits &= !store.isWatched();
    }
    return suits;
  }

  @SuppressWarnings("ReferenceEquality") // A store of a reference costs the collector a fence.
  private static boolean prepare(
      MethodKernel.Compiled compiled,
      Hand own,
      int from,
      int to,
      @Nullable Object[] objects,
      Object handle) {
    if (own.arguments[0] != handle) {
      own.arguments[0] = handle;
    }
    if (compiled.gathers()
        && !compiled.copier().gather(objects, own.open[0], from, to, own.arguments)) {
      return false;
    }
    try {
      for (Prelude part : compiled.function().preludes) {
        part.run(NOTHING_CAPTURED, own.arguments, own.uniforms.words(), own.uniforms.objects());
      }
      return true;
    } catch (RuntimeException | Error _) {
      // Perhaps no row reaches the read that failed. Calling the method will show.
      return false;
    }
  }

  private static void callEscaped(Hand own, TableChunk chunk, int from, int to, Rows plainly)
      throws RowFailure {
    long[] marks = own.work.marks;
    int escaped = 0;
    try {
      for (int row = Workspace.nextRow(marks, from);
          row < to;
          row = Workspace.nextRow(marks, row + 1), escaped++) {
        plainly.call(chunk, row, row + 1);
      }
    } finally {
      Arrays.fill(marks, 0, WORDS, 0);
    }
    own.rangesToSkip = escaped * FEWEST_ROWS > to - from ? RANGES_TO_SKIP : 0;
  }
}
