package dev.furrow.query.kernel;

import static dev.furrow.storage.code.HiddenClass.call;
import static dev.furrow.storage.code.HiddenClass.describe;
import static dev.furrow.storage.code.HiddenClass.keep;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.util.Objects.requireNonNull;

import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.bytecode.Slot;
import dev.furrow.query.kernel.graph.ColumnRef;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Op;
import dev.furrow.query.kernel.graph.Program;
import dev.furrow.query.kernel.graph.Rounding;
import dev.furrow.storage.Blocks;
import dev.furrow.storage.code.BlockCode;
import dev.furrow.storage.code.HiddenClass;
import dev.furrow.storage.code.WordCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** Generates the classes for a lifted function. Both back ends share the shape of the loop. */
final class LoopCompiler {
  // The slots of Loop.run's parameters.
  private static final int BLOCKS = 1;
  private static final int CHUNK = 2;
  private static final int UNIFORMS = 3;
  private static final int WORK = 4;
  private static final int FROM = 5;
  private static final int TO = 6;

  private LoopCompiler() {}

  static Loop scalar(RowFunction function, Program stage) {
    HiddenClass loop = newClass(Loop.class, function, "scalar");
    loop.override("run", code -> emit(code, new ScalarCode(loop, code), function, stage));
    return (Loop) HiddenClass.create(loop.define());
  }

  static Loop vector(RowFunction function, Program stage, int bits) {
    HiddenClass loop = newClass(Loop.class, function, "vector");
    Program spelled = Rounding.expand(stage);
    loop.override(
        "run", code -> emit(code, new VectorCode(code, spelled, bits), function, spelled));
    return (Loop) HiddenClass.create(loop.define());
  }

  private static void emit(CodeBuilder code, NodeCode nodes, RowFunction function, Program stage) {
    Map<Integer, BlockCode> blocks = new HashMap<>();
    for (ColumnRef column : stage.columns()) {
      blocks.computeIfAbsent(column.block(), block -> open(code, function, block));
    }
    List<Node> inLoop = new ArrayList<>();
    for (Node node : stage.nodes()) {
      if (node.op() == Op.UNIFORM) {
        pushUniform(code, (int) node.detail(), node.type().kind());
        nodes.defineUniform(node);
      } else if (node.isConstant()) {
        ScalarCode.pushConstant(code, node);
        nodes.defineUniform(node);
      } else {
        inLoop.add(node);
      }
    }
    int marks = BitsCode.keep(code, WORK, "marks");
    int chosen = BitsCode.keep(code, WORK, "mask");
    int row = keep(code.iload(FROM).i2l(), TypeKind.LONG);
    int end = keep(code.iload(TO).i2l(), TypeKind.LONG);
    int shift = keepShift(code, WORK);

    BlockCode.loop(
        code,
        row,
        end,
        nodes.lanes(),
        _ -> {
          int shifted = keep(code.lload(row).lload(shift).ladd(), TypeKind.LONG);
          ToIntFunction<ColumnRef> rowOf =
              column ->
                  column.block() != ColumnRef.SCRATCH
                          && function.slots().get(column.block()).isShifted()
                      ? shifted
                      : row;
          for (Node node : inLoop) {
            if (node.detail() instanceof ColumnRef column) {
              nodes.load(
                  node,
                  requireNonNull(blocks.get(column.block())),
                  column.field(),
                  rowOf.applyAsInt(column));
            } else if (node.op() == Op.CHOSEN) {
              BitsCode.load(code, chosen, 0, row);
              nodes.defineMask(node);
            } else {
              nodes.compute(node);
            }
          }
          stage
              .stores()
              .forEach((column, value) ->
                  nodes.store(
                      value,
                      requireNonNull(blocks.get(column.block())),
                      column.field(),
                      rowOf.applyAsInt(column)));
          for (int set = 0; set < stage.marks().size(); set++) {
            Node mark = stage.marks().get(set);
            if (!Graph.isFalse(mark)) {
              BitsCode.set(code, marks, set, row, () -> nodes.pushBits(mark));
            }
          }
        });
    code.return_();
  }

  /** Returns a {@code long} local that holds the workspace's shift. */
  static int keepShift(CodeBuilder code, int work) {
    return keep(
        code.aload(work).getfield(describe(Workspace.class), "shift", CD_int).i2l(), TypeKind.LONG);
  }

  private static void pushUniform(CodeBuilder code, int index, TypeKind kind) {
    call(code.aload(UNIFORMS), Uniforms.class, kind == TypeKind.REFERENCE ? "objects" : "words");
    if (kind == TypeKind.REFERENCE) {
      code.loadConstant(index).aaload();
    } else {
      WordCode.fromWord(code.loadConstant(index).laload(), kind);
    }
  }

  private static BlockCode open(CodeBuilder code, RowFunction function, int block) {
    if (block == ColumnRef.SCRATCH) {
      code.aload(WORK)
          .getfield(describe(Workspace.class), "scratch", describe(MemorySegment.class));
      return BlockCode.openWithPitch(code, Workspace.SCRATCH_PITCH);
    }
    Slot slot = function.slots().get(block);
    code.aload(BLOCKS).loadConstant(block).aaload();
    call(slot.role() == Slot.Role.OWN ? code.iload(CHUNK) : code.iconst_0(), Blocks.class, "block");
    return BlockCode.open(code, slot.layout().rowBytes());
  }

  private static HiddenClass newClass(Class<?> base, RowFunction function, String kind) {
    return new HiddenClass(MethodHandles.lookup(), base, function.user().name() + " " + kind);
  }
}
