package dev.furrow.query.kernel;

import static dev.furrow.storage.code.HiddenClass.describe;
import static dev.furrow.storage.code.HiddenClass.keep;
import static java.util.Objects.requireNonNull;

import dev.furrow.archetype.Field;
import dev.furrow.query.kernel.graph.Branching;
import dev.furrow.query.kernel.graph.Callee;
import dev.furrow.query.kernel.graph.Gather;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Op;
import dev.furrow.query.kernel.graph.Type;
import dev.furrow.storage.TableChunk;
import dev.furrow.storage.code.BlockCode;
import dev.furrow.storage.code.HiddenClass;
import dev.furrow.storage.code.WordCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Emits nodes as plain bytecode. A mask is an int that is 0 or 1. */
final class ScalarCode implements NodeCode {
  private final HiddenClass owner;
  private final CodeBuilder code;
  private final Map<Node, Integer> locals = new HashMap<>();

  /** The blocks that gathers have opened, by their nodes. */
  private final Map<Node, BlockCode> opened = new HashMap<>();

  ScalarCode(HiddenClass owner, CodeBuilder code) {
    this.owner = owner;
    this.code = code;
  }

  static void pushConstant(CodeBuilder code, Node constant) {
    Object value = constant.detail();
    code.loadConstant(
        value instanceof Boolean set ? (ConstantDesc) (set ? 1 : 0) : (ConstantDesc) value);
  }

  @Override
  public int lanes() {
    return 1;
  }

  @Override
  public void defineUniform(Node node) {
    define(node);
  }

  @Override
  public void defineMask(Node node) {
    code.l2i().iconst_1().iand();
    define(node);
  }

  @Override
  public void load(Node node, BlockCode block, Field field, int row) {
    block.load(field, row);
    define(node);
  }

  @Override
  public void store(Node node, BlockCode block, Field field, int row) {
    block.store(field, row, () -> push(node));
  }

  @Override
  public void pushBits(Node mask) {
    push(mask);
    code.i2l();
  }

  void push(Node node) {
    code.loadLocal(node.type().kind(), requireNonNull(locals.get(node)));
  }

  @Override
  public void emitAll(List<Node> nodes, List<Node> results, Consumer<Node> emitOne) {
    emit(Branching.of(nodes, results), emitOne);
  }

  private void emit(Branching.Path path, Consumer<Node> emitOne) {
    for (Branching.Step step : path.steps()) {
      step.byMask().forEach((mask, branch) -> emit(mask, branch, emitOne));
      step.nodes().forEach(emitOne);
    }
  }

  private void emit(Node mask, Branching.Branch branch, Consumer<Node> emitOne) {
    Label otherwise = code.newLabel();
    Label done = code.newLabel();
    push(mask);
    code.ifeq(otherwise);
    emit(branch.whenSet(), emitOne);
    branch.selects().forEach(select -> push(select.input(1)));
    code.goto_(done).labelBinding(otherwise);
    emit(branch.otherwise(), emitOne);
    branch.selects().forEach(select -> push(select.input(2)));
    code.labelBinding(done);
    branch.selects().reversed().forEach(this::define);
  }

  @Override
  public void compute(Node node) {
    Runnable inputs = () -> node.inputs().forEach(this::push);
    TypeKind kind = node.type().kind();
    switch (node.op()) {
      case CALL -> invoke((Callee) node.detail(), inputs);
      case CALL_IF -> {
        push(node.input(0));
        Runnable arguments = () -> node.inputs().stream().skip(1).forEach(this::push);
        code.ifThenElse(_ -> invoke((Callee) node.detail(), arguments), _ -> pushZero(kind));
      }
      case GATHER -> gather(node.input(0), node.input(1), (Gather) node.detail());
      case SELECT -> {
        push(node.input(0));
        code.ifThenElse(_ -> push(node.input(1)), _ -> push(node.input(2)));
      }
      case EQ, LT, LE -> {
        inputs.run();
        code.ifThenElse(compare(node), CodeBuilder::iconst_1, CodeBuilder::iconst_0);
      }
      case NOT -> {
        inputs.run();
        code.iconst_1().ixor();
      }
      case CONVERT -> {
        inputs.run();
        code.conversion(node.input(0).type().kind(), kind);
      }
      case BITS -> {
        inputs.run();
        WordCode.toWord(code, node.input(0).type().kind());
        WordCode.fromWord(code, kind);
      }
      case SQRT, FLOOR, RINT -> {
        inputs.run();
        code.conversion(kind, TypeKind.DOUBLE);
        callMath(node, TypeKind.DOUBLE);
        code.conversion(TypeKind.DOUBLE, kind);
      }
      case ABS, MIN, MAX, FMA -> {
        inputs.run();
        callMath(node, kind);
      }
      default -> {
        inputs.run();
        if (node.op() == Op.SHL || node.op() == Op.SHR || node.op() == Op.USHR) {
          code.conversion(kind, TypeKind.INT);
        }
        code.with(OperatorInstruction.of(Opcode.valueOf(kind.name().charAt(0) + node.op().name())));
      }
    }
    define(node);
  }

  private void invoke(Callee callee, Runnable arguments) {
    if (!callee.isLong()) {
      owner.invoke(code, callee.handle(), arguments);
      return;
    }
    MethodType type = callee.handle().type();
    arguments.run();
    owner.callOutOfLine(
        code,
        callee.name().replace('.', '_'),
        describe(type),
        body -> {
          owner.invoke(
              body,
              callee.handle(),
              () -> {
                for (int i = 0; i < type.parameterCount(); i++) {
                  body.loadLocal(TypeKind.from(type.parameterType(i)), body.parameterSlot(i));
                }
              });
          body.return_(TypeKind.from(type.returnType()));
        });
  }

  private void gather(Node block, Node location, Gather gather) {
    BlockCode columns =
        opened.computeIfAbsent(
            block,
            _ -> {
              push(block);
              return BlockCode.open(
                  code.checkcast(describe(MemorySegment.class)), gather.rowBytes());
            });
    // A location of -1 reads the first row.
    push(location);
    code.dup().loadConstant(Integer.SIZE - 1).ishr().ixor();
    columns.load(
        gather.field(),
        keep(code.loadConstant(TableChunk.MAX_ROWS - 1).iand().i2l(), TypeKind.LONG));
  }

  /** Returns the branch that is taken where the comparison of the two on the stack holds. */
  private Opcode compare(Node node) {
    Type type = node.input(0).type();
    switch (type) {
      case LONG -> code.lcmp();
      case FLOAT -> code.fcmpg();
      case DOUBLE -> code.dcmpg();
      default -> {
        return Opcode.valueOf("IF_ICMP" + node.op());
      }
    }
    return Opcode.valueOf("IF" + node.op());
  }

  private void pushZero(TypeKind kind) {
    if (kind == TypeKind.REFERENCE) {
      code.aconst_null();
    } else {
      code.iconst_0().conversion(TypeKind.INT, kind);
    }
  }

  private void callMath(Node node, TypeKind kind) {
    ClassDesc type = kind.upperBound();
    code.invokestatic(
        describe(Math.class),
        node.op().name().toLowerCase(Locale.ROOT),
        MethodTypeDesc.of(type, Collections.nCopies(node.inputs().size(), type)));
  }

  /** Pops a value, as that of a node. */
  void define(Node node) {
    locals.put(node, keep(code, node.type().kind()));
  }
}
