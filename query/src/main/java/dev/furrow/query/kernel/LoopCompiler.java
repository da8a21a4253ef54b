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
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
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

  /** Compiles a scalar loop whose arrays are for these columns, in order. */
  static ArrayLoop onArrays(RowFunction function, Program stage, List<ColumnRef> columns) {
    HiddenClass loop = newClass(ArrayLoop.class, function, "scalar");
    loop.override("run", code -> emitOnArrays(code, new ScalarCode(loop, code), stage, columns));
    return (ArrayLoop) HiddenClass.create(loop.define());
  }

  private static void emit(CodeBuilder code, NodeCode nodes, RowFunction function, Program stage) {
    Map<Integer, BlockCode> blocks = new HashMap<>();
    for (ColumnRef column : stage.columns()) {
      blocks.computeIfAbsent(column.block(), block -> open(code, function, block));
    }
    Turn turn = Turn.prepare(code, nodes, stage);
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
          turn.emit(
              row,
              (column, node) ->
                  nodes.load(
                      node,
                      requireNonNull(blocks.get(column.block())),
                      column.field(),
                      rowOf.applyAsInt(column)),
              (column, node) ->
                  nodes.store(
                      node,
                      requireNonNull(blocks.get(column.block())),
                      column.field(),
                      rowOf.applyAsInt(column)));
        });
    code.return_();
  }

  /** The JIT vectorises only a loop that counts in an int. */
  private static void emitOnArrays(
      CodeBuilder code, ScalarCode nodes, Program stage, List<ColumnRef> columns) {
    Map<ColumnRef, Integer> arrays = new HashMap<>();
    for (ColumnRef column : columns) {
      code.aload(code.parameterSlot(0)).loadConstant(arrays.size()).aaload();
      code.checkcast(describe(Trays.elementOf(column.field().kind()).arrayType()));
      arrays.put(column, keep(code, TypeKind.REFERENCE));
    }
    Turn turn = Turn.prepare(code, nodes, stage);
    int index = keep(code.iconst_0(), TypeKind.INT);
    Label done = code.newLabel();
    Label next = code.newBoundLabel();
    code.iload(index).iload(code.parameterSlot(4)).if_icmpge(done);
    turn.emit(
        keep(code.iload(code.parameterSlot(1)).iload(index).iadd().i2l(), TypeKind.LONG),
        (column, node) -> {
          code.aload(requireNonNull(arrays.get(column)))
              .iload(index)
              .arrayLoad(column.field().kind());
          nodes.define(node);
        },
        (column, node) -> {
          code.aload(requireNonNull(arrays.get(column))).iload(index);
          nodes.push(node);
          code.arrayStore(column.field().kind());
        });
    code.iinc(index, 1).goto_(next).labelBinding(done).return_();
  }

  /**
   * The body of a loop.
   *
   * @param marks the local that holds the workspace's marks
   * @param chosen the local that holds its mask
   */
  private record Turn(
      CodeBuilder code, NodeCode nodes, Program stage, List<Node> inLoop, int marks, int chosen) {
    /** Emits what comes before the loop. */
    static Turn prepare(CodeBuilder code, NodeCode nodes, Program stage) {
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
      return new Turn(
          code,
          nodes,
          stage,
          inLoop,
          BitsCode.keep(code, WORK, "marks"),
          BitsCode.keep(code, WORK, "mask"));
    }

    void emit(int row, BiConsumer<ColumnRef, Node> load, BiConsumer<ColumnRef, Node> store) {
      nodes.emitAll(
          inLoop,
          stage.results(),
          node -> {
            if (node.detail() instanceof ColumnRef column) {
              load.accept(column, node);
            } else if (node.op() == Op.CHOSEN) {
              BitsCode.load(code, chosen, 0, row);
              nodes.defineMask(node);
            } else {
              nodes.compute(node);
            }
          });
      stage.stores().forEach(store);
      for (int set = 0; set < stage.marks().size(); set++) {
        Node mark = stage.marks().get(set);
        if (!Graph.isFalse(mark)) {
          BitsCode.set(code, marks, set, row, () -> nodes.pushBits(mark));
        }
      }
    }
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
    return BlockCode.open(code, slot.layout());
  }

  private static HiddenClass newClass(Class<?> base, RowFunction function, String kind) {
    return new HiddenClass(MethodHandles.lookup(), base, function.user().name() + " " + kind);
  }
}
