package dev.furrow.query.kernel;

import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.bytecode.Slot;
import dev.furrow.query.kernel.graph.ColumnRef;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Program;
import dev.furrow.storage.Blocks;
import java.lang.classfile.TypeKind;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A stage without the Vector API. It copies its columns to arrays, runs on those, and copies the
 * results back. A loop on arrays is quick from its first call, where one on segments takes
 * microseconds a row until C2 has compiled it. C2 also vectorises a simple one by itself.
 */
final class ScalarLoop extends Loop {
  /** For fewer rows than this, the copies cost more than the loop. */
  private static final int FEW_ROWS = 48;

  /** After so many more short calls than long ones, a loop on segments is worth its warm-up. */
  private static final int CALLS_WORTH_DIRECT = 50_000;

  /**
   * @param number among the loop's columns of its kind
   * @param rowBytes those of its block, or 0 for scratch
   */
  private record Copy(
      int block,
      boolean isOwn,
      boolean isShifted,
      int rowBytes,
      int bytesBefore,
      int width,
      TypeKind kind,
      ValueLayout layout,
      int number,
      boolean isLoaded,
      boolean isStored) {}

  private final RowFunction function;
  private final Program stage;
  private final Copy[] copies;
  private final ArrayLoop onArrays;
  private volatile @Nullable Loop direct;

  /** Threads may lose each other's counts, since either loop gives the same results. */
  private int shortCalls;

  ScalarLoop(RowFunction function, Program stage) {
    this.function = function;
    this.stage = stage;
    List<ColumnRef> columns = stage.columns().stream().distinct().toList();
    Set<Object> loaded =
        stage.nodes().stream()
            .map(Node::detail)
            .filter(ColumnRef.class::isInstance)
            .collect(Collectors.toSet());
    Map<TypeKind, Integer> counts = new HashMap<>();
    this.copies = new Copy[columns.size()];
    for (int i = 0; i < copies.length; i++) {
      ColumnRef column = columns.get(i);
      Slot slot = column.block() == ColumnRef.SCRATCH ? null : function.slots().get(column.block());
      TypeKind kind = column.field().kind();
      copies[i] =
          new Copy(
              column.block(),
              slot != null && slot.role() == Slot.Role.OWN,
              slot != null && slot.isShifted(),
              slot == null ? 0 : slot.layout().rowBytes(),
              column.field().bytesBefore(),
              column.field().width(),
              kind,
              Trays.layoutOf(kind),
              counts.merge(kind, 1, Integer::sum) - 1,
              loaded.contains(column),
              stage.stores().containsKey(column));
    }
    this.onArrays = LoopCompiler.onArrays(function, stage, columns);
    this.shortCalls = Jvm.WARMS_UP ? 0 : CALLS_WORTH_DIRECT;
  }

  @Override
  void run(Blocks[] blocks, int chunk, Uniforms uniforms, Workspace work, int from, int to) {
    int rows = to - from;
    if (prefersDirect(rows)) {
      Loop known = direct;
      (known != null ? known : compileDirect()).run(blocks, chunk, uniforms, work, from, to);
      return;
    }
    Object[] arrays = work.trays.begin(copies.length, rows);
    for (int i = 0; i < copies.length; i++) {
      Copy copy = copies[i];
      arrays[i] = work.trays.get(copy.kind, copy.number);
      if (copy.isLoaded) {
        MemorySegment block = blockOf(copy, blocks, chunk, work);
        MemorySegment.copy(
            block, copy.layout, startOf(copy, block, work, from), arrays[i], 0, rows);
      }
    }
    onArrays.run(arrays, from, uniforms, work, rows);
    for (int i = 0; i < copies.length; i++) {
      Copy copy = copies[i];
      if (copy.isStored) {
        MemorySegment block = blockOf(copy, blocks, chunk, work);
        MemorySegment.copy(
            arrays[i], 0, block, copy.layout, startOf(copy, block, work, from), rows);
      }
    }
  }

  private boolean prefersDirect(int rows) {
    if (shortCalls == CALLS_WORTH_DIRECT) {
      return rows < FEW_ROWS;
    } else if (rows < FEW_ROWS || shortCalls > 0) {
      shortCalls = Math.clamp(shortCalls + (rows < FEW_ROWS ? 1 : -1), 0, CALLS_WORTH_DIRECT);
    }
    return false;
  }

  private synchronized Loop compileDirect() {
    Loop loop = direct;
    if (loop == null) {
      loop = LoopCompiler.scalar(function, stage);
      direct = loop;
    }
    return loop;
  }

  private static MemorySegment blockOf(Copy copy, Blocks[] blocks, int chunk, Workspace work) {
    return copy.rowBytes == 0 ? work.scratch : blocks[copy.block].block(copy.isOwn ? chunk : 0);
  }

  private static long startOf(Copy copy, MemorySegment block, Workspace work, int from) {
    long pitch =
        copy.rowBytes == 0 ? Workspace.SCRATCH_PITCH : (int) block.byteSize() / copy.rowBytes;
    return pitch * copy.bytesBefore
        + (long) (copy.isShifted ? from + work.shift : from) * copy.width;
  }
}
