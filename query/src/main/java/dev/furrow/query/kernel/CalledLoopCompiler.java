package dev.furrow.query.kernel;

import static dev.furrow.storage.code.HiddenClass.call;
import static dev.furrow.storage.code.HiddenClass.describe;
import static dev.furrow.storage.code.HiddenClass.keep;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;

import dev.furrow.Commands;
import dev.furrow.Entity;
import dev.furrow.Fn;
import dev.furrow.Tick;
import dev.furrow.archetype.Layout;
import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.storage.Blocks;
import dev.furrow.storage.TableChunk;
import dev.furrow.storage.code.BlockCode;
import dev.furrow.storage.code.HiddenClass;
import dev.furrow.storage.code.RecordCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** Generates the {@link CalledLoop} for a function. */
final class CalledLoopCompiler {
  // The slots of the parameters.
  private static final int FUNCTION = 1;
  private static final int BLOCKS = 2;
  private static final int CHUNK = 3;
  private static final int TICK = 4;
  private static final int COMMANDS = 5;
  private static final int WORK = 6;
  private static final int FROM = 7;
  private static final int TO = 8;

  private final RowFunction function;
  private final HiddenClass loop;

  private CalledLoopCompiler(RowFunction function) {
    this.function = function;
    this.loop = new HiddenClass(MethodHandles.lookup(), CalledLoop.class, function.user().name());
  }

  static CalledLoop compile(RowFunction function) {
    CalledLoopCompiler compiler = new CalledLoopCompiler(function);
    compiler.loop.override("everyRow", code -> compiler.emit(code, false));
    compiler.loop.override("escapedRows", code -> compiler.emit(code, true));
    return (CalledLoop) HiddenClass.create(compiler.loop.define());
  }

  private void emit(CodeBuilder code, boolean escapedOnly) {
    List<BlockCode> blocks = new ArrayList<>();
    for (Layout component : function.components()) {
      call(
          code.aload(BLOCKS).loadConstant(blocks.size()).aaload().aload(CHUNK),
          TableChunk.class,
          "id");
      call(code, Blocks.class, "block");
      blocks.add(BlockCode.open(code, component.rowBytes()));
    }
    int row = keep(code.iload(FROM).i2l(), TypeKind.LONG);
    int end = keep(code.iload(TO).i2l(), TypeKind.LONG);
    Label done = code.newLabel();
    Label next = code.newBoundLabel();
    if (escapedOnly) {
      call(code.aload(WORK).lload(row).l2i(), Workspace.class, "nextEscape");
      code.i2l().lstore(row);
    }
    code.lload(row).lload(end).lcmp().ifge(done);
    Label tryStart = code.newBoundLabel();
    visitRow(code, blocks, row);
    Label tryEnd = code.newBoundLabel();
    code.lload(row).lconst_1().ladd().lstore(row).goto_(next);
    code.labelBinding(done).return_();

    code.exceptionCatchAll(tryStart, tryEnd, code.newBoundLabel());
    code.aload(WORK).lload(row).l2i().putfield(describe(Workspace.class), "failedRow", CD_int);
    code.athrow();
  }

  private void visitRow(CodeBuilder code, List<BlockCode> blocks, int row) {
    RecordCode records = new RecordCode(loop, code);
    Class<?> shape =
        Arrays.stream(Fn.class.getClasses())
            .filter(type -> type.isAssignableFrom(function.user().lambda()))
            .findFirst()
            .orElseThrow();
    code.aload(FUNCTION).checkcast(describe(shape));
    for (Class<?> type : function.user().parameters()) {
      if (type == Entity.class) {
        call(
            code.new_(describe(type)).dup().aload(CHUNK).lload(row).l2i(),
            TableChunk.class,
            "handle");
        code.invokespecial(describe(type), INIT_NAME, MethodTypeDesc.of(CD_void, CD_long));
      } else if (type == Tick.class || type == Commands.class) {
        code.aload(type == Tick.class ? TICK : COMMANDS);
      } else {
        Layout component = Layout.of(type);
        BlockCode block = blocks.get(function.components().indexOf(component));
        records.construct(component, field -> block.load(field, row));
      }
    }
    Class<?> result = function.user().type().returnType();
    call(code, shape, result == void.class ? "accept" : "apply");
    if (result != void.class) {
      call(code, CalledLoop.class, "checkResult");
      Iterator<Integer> values = records.takeApart(result).iterator();
      for (Layout component : function.writes()) {
        blocks.get(function.components().indexOf(component)).storeAll(component, row, values);
      }
    }
  }
}
