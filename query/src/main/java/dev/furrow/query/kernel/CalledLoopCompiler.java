package dev.furrow.query.kernel;

import static dev.furrow.storage.code.HiddenClass.call;
import static dev.furrow.storage.code.HiddenClass.describe;
import static dev.furrow.storage.code.HiddenClass.keep;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.util.Objects.requireNonNull;

import dev.furrow.Entity;
import dev.furrow.Rng;
import dev.furrow.archetype.Layout;
import dev.furrow.query.bytecode.Parameter;
import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.bytecode.Slot;
import dev.furrow.query.kernel.CalledLoop.Walk;
import dev.furrow.storage.Blocks;
import dev.furrow.storage.Descent;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Generates one {@link CalledLoop} for a function. */
final class CalledLoopCompiler {
  // The slots of the parameters.
  private static final int FUNCTION = 1;
  private static final int BLOCKS = 2;
  private static final int CHUNK = 3;
  private static final int ARGUMENTS = 4;
  private static final int ROWS = 5;
  private static final int WORK = 6;
  private static final int FROM = 7;
  private static final int TO = 8;

  /** The open block of a parameter's parents, and the local that says whether there is one. */
  private record Parents(BlockCode block, int present) {}

  private final RowFunction function;

  private final CodeBuilder code;
  private final RecordCode records;
  private final boolean tracked;
  private final Map<Slot, BlockCode> blocks = new HashMap<>();
  private final Map<Integer, Parents> parents = new HashMap<>();

  // The locals of what the parameters are made from, of the row's lists, and of the row.
  private final List<Integer> arguments = new ArrayList<>();
  private final Map<Integer, Integer> lists = new TreeMap<>();
  private final int marks;
  private final int absent;
  private final int row;
  private final int parent;
  private final int shift;

  private final Label visitStart;
  private final Label visitEnd;
  private boolean takesTurns;

  private CalledLoopCompiler(
      RowFunction function, HiddenClass loop, CodeBuilder code, boolean tracked) {
    this.function = function;

    this.code = code;
    this.records = new RecordCode(loop, code);
    this.tracked = tracked;
    this.marks = BitsCode.keep(code, WORK, "marks");
    this.absent = BitsCode.keep(code, WORK, "absent");
    this.row = keep(code.iload(FROM).i2l(), TypeKind.LONG);
    this.visitStart = code.newLabel();
    this.visitEnd = code.newLabel();
    this.shift = LoopCompiler.keepShift(code, WORK);
    this.parent = keep(code.iconst_m1(), TypeKind.INT);
  }

  /**
   * @param tracked whether to mark the rows in which each written component changes
   */
  static CalledLoop compile(RowFunction function, Walk walk, boolean tracked) {
    HiddenClass loop =
        new HiddenClass(MethodHandles.lookup(), CalledLoop.class, function.user().name());
    loop.override("run", code -> new CalledLoopCompiler(function, loop, code, tracked).emit(walk));
    return (CalledLoop) HiddenClass.create(loop.define());
  }

  private void emit(Walk walk) {
    openArguments();
    Label done = code.newLabel();
    if (walk == Walk.TURNS) {
      walkTurns(done);
    } else if (walk == Walk.EVERY || walk == Walk.MARKED) {
      openBlocks(false);
      walkRange(walk == Walk.MARKED, done);
    } else {
      openBlocks(walk == Walk.LISTED_IN_FULL_SIZE);
      walkEntries(done);
    }
    code.labelBinding(done).return_();

    code.exceptionCatchAll(visitStart, visitEnd, code.newBoundLabel());
    code.aload(WORK).lload(row).l2i().putfield(describe(Workspace.class), "failedRow", CD_int);
    expireLists();
    code.athrow();
  }

  private void walkRange(boolean markedOnly, Label done) {
    int end = keep(code.iload(TO).i2l(), TypeKind.LONG);
    if (markedOnly) {
      code.aload(ROWS).checkcast(CD_long.arrayType()).astore(ROWS);
    }
    Label next = code.newBoundLabel();
    if (markedOnly) {
      call(code.aload(ROWS).lload(row).l2i(), Workspace.class, "nextRow");
      code.i2l().lstore(row);
    }
    code.lload(row).lload(end).lcmp().ifge(done);
    visitRow();
    code.lload(row).lconst_1().ladd().lstore(row).goto_(next);
  }

  /** Any turn may move rows, so each opens its blocks again. */
  private void walkTurns(Label done) {
    takesTurns = true;
    code.aload(ROWS).checkcast(describe(Turns.class)).astore(ROWS);
    Label next = code.newBoundLabel();
    call(code.aload(ROWS), Turns.class, "next");
    code.dup().astore(CHUNK).ifnull(done);
    call(code.aload(ROWS), Turns.class, "location");
    maskRow(code).lstore(row);
    openBlocks(false);
    visitRow();
    code.goto_(next);
  }

  /** Neighbours' parents are often in one chunk, so the inner loop opens its blocks once. */
  private void walkEntries(Label done) {
    code.aload(ROWS).checkcast(CD_int.arrayType()).astore(ROWS);
    code.iload(FROM).iload(TO).if_icmpge(done);
    entry(1).istore(parent);
    Label nextParents = code.newBoundLabel();
    int opened = keep(code.iload(parent), TypeKind.INT);
    int mustMatch = keep(code.iconst_0(), TypeKind.INT);
    for (int position = 0; position < arguments.size(); position++) {
      if (function.parameters().get(position).kind() == Parameter.Kind.PARENT) {
        openParents(position);
        call(code.aload(arguments.get(position)), RowSource.class, "decidingBits");
        code.iload(mustMatch).ior().istore(mustMatch);
      }
    }
    Label nextRow = code.newBoundLabel();
    maskRow(entry(0)).lstore(row);
    visitRow();
    code.iinc(FROM, 1).iload(FROM).iload(TO).if_icmpge(done);
    entry(1).dup().istore(parent).iload(opened).ixor().iload(mustMatch).iand().ifeq(nextRow);
    code.goto_(nextParents);
  }

  private void openParents(int position) {
    Layout component = Layout.of(function.parameters().get(position).type());
    call(code.aload(arguments.get(position)).iload(parent), RowSource.class, "has");
    int present = keep(code, TypeKind.INT);
    call(code.aload(arguments.get(position)).iload(parent), RowSource.class, "block");
    BlockCode block = BlockCode.open(code, component);
    if (component.references() > 0) {
      call(code.aload(arguments.get(position)).iload(parent), RowSource.class, "objects");
      block = block.withObjects(keep(code, TypeKind.REFERENCE), component);
    }
    parents.put(position, new Parents(block, present));
  }

  /** Pops a row or a location, and pushes the row, whose range the JIT then knows. */
  private static CodeBuilder maskRow(CodeBuilder code) {
    return code.loadConstant(TableChunk.MAX_ROWS - 1).iand().i2l();
  }

  private CodeBuilder entry(int word) {
    return code.aload(ROWS)
        .iload(FROM)
        .loadConstant(Descent.ENTRY)
        .imul()
        .loadConstant(word)
        .iadd()
        .iaload();
  }

  private void openArguments() {
    for (Parameter parameter : function.parameters()) {
      int position = arguments.size();
      code.aload(ARGUMENTS).loadConstant(position).aaload();
      if (parameter.kind() == Parameter.Kind.PARENT || parameter.kind() == Parameter.Kind.MULTI) {
        code.checkcast(describe(RowSource.class));
      } else if (parameter.kind() == Parameter.Kind.RNG) {
        call(code.checkcast(describe(Long.class)), Long.class, "longValue");
        call(code, Rng.class, "of");
      }
      arguments.add(keep(code, TypeKind.REFERENCE));
      if (parameter.kind() == Parameter.Kind.MULTI) {
        lists.put(
            position,
            keep(code.aconst_null().checkcast(describe(Object.class)), TypeKind.REFERENCE));
      }
    }
  }

  private void openBlocks(boolean fullSize) {
    for (Parameter parameter : function.parameters()) {
      Slot slot = Slot.of(parameter);
      if (slot != null) {
        open(slot, parameter.optional(), fullSize);
      }
    }
    function.results().forEach(slot -> open(slot, false, fullSize));
  }

  private void open(Slot slot, boolean optional, boolean fullSize) {
    Layout component = slot.layout();
    if (!blocks.containsKey(slot)) {
      fromBlocks(slot, optional ? "blockOrEmpty" : "block");
      BlockCode block =
          fullSize && !optional
              ? BlockCode.openExactly(code, component, TableChunk.pitch(TableChunk.MAX_ROWS))
              : BlockCode.open(code, component);
      if (component.references() > 0) {
        fromBlocks(slot, "objects");
        block = block.withObjects(keep(code, TypeKind.REFERENCE), component);
      }
      blocks.put(slot, block);
    }
  }

  private void fromBlocks(Slot slot, String method) {
    code.aload(BLOCKS).loadConstant(function.slots().indexOf(slot)).aaload();
    if (slot.role() == Slot.Role.OWN) {
      call(code.aload(CHUNK), TableChunk.class, "id");
    } else {
      code.iconst_0();
    }
    call(code, Blocks.class, method);
  }

  private void visitRow() {
    code.labelBinding(visitStart);
    List<Integer> values = new ArrayList<>();
    for (Parameter parameter : function.parameters()) {
      pushArgument(parameter, values.size());
      values.add(keep(code, TypeKind.REFERENCE));
    }
    Class<?> shape = function.user().shape();
    code.aload(FUNCTION).checkcast(describe(shape));
    values.forEach(code::aload);
    Class<?> result = function.user().type().returnType();
    call(code, shape, result == void.class ? "accept" : "apply");
    expireLists();
    if (result != void.class) {
      call(code, CalledLoop.class, "checkResult");
      new ResultCode(function, records, blocks, this::rowOf)
          .store(tracked ? marks : ResultCode.NO_MARKS);
    }
    code.labelBinding(visitEnd);
  }

  private void pushArgument(Parameter parameter, int position) {
    switch (parameter.kind()) {
      case ENTITY -> {
        code.new_(describe(Entity.class)).dup();
        pushHandle();
        code.invokespecial(describe(Entity.class), INIT_NAME, MethodTypeDesc.of(CD_void, CD_long));
      }
      case RNG -> {
        code.aload(arguments.get(position));
        pushHandle();
        code.invokevirtual(
            describe(Rng.class), "fork", MethodTypeDesc.of(describe(Rng.class), CD_long));
      }
      case COMPONENT, FIRST, SECOND ->
          pushOwn(requireNonNull(Slot.of(parameter)), parameter.optional(), position);
      case PARENT ->
          pushParents(
              Layout.of(parameter.type()),
              parameter.optional(),
              requireNonNull(parents.get(position)));
      case MULTI -> {
        call(
            code.aload(arguments.get(position)).aload(CHUNK).lload(row).l2i(),
            RowSource.class,
            "list");
        code.dup().astore(requireNonNull(lists.get(position)));
      }
      default -> code.aload(arguments.get(position));
    }
  }

  private void pushHandle() {
    if (takesTurns) {
      call(code.aload(ROWS), Turns.class, "handle");
    } else {
      call(code.aload(CHUNK).lload(row).l2i(), TableChunk.class, "handle");
    }
  }

  /** Returns a local that holds the row to use in a block. */
  private int rowOf(Slot slot) {
    return slot.isShifted() ? keep(code.lload(row).lload(shift).ladd(), TypeKind.LONG) : row;
  }

  private void pushOwn(Slot slot, boolean optional, int position) {
    Layout component = slot.layout();
    BlockCode block = requireNonNull(blocks.get(slot));
    if (optional) {
      BitsCode.load(code, absent, position, row);
      code.l2i().iconst_1().iand();
      code.ifThenElse(
          CodeBuilder::aconst_null,
          _ -> records.construct(component, field -> block.load(field, row)));
    } else {
      int at = rowOf(slot);
      records.construct(component, field -> block.load(field, at));
    }
  }

  private void pushParents(Layout component, boolean optional, Parents open) {
    int parentRow = keep(maskRow(code.iload(parent)), TypeKind.LONG);
    Runnable construct =
        () -> records.construct(component, field -> open.block.load(field, parentRow));
    code.iload(open.present);
    if (optional) {
      code.ifThenElse(_ -> construct.run(), CodeBuilder::aconst_null);
    } else {
      code.ifeq(visitEnd);
      construct.run();
    }
  }

  private void expireLists() {
    lists.values().forEach(list -> call(code.aload(list), CalledLoop.class, "expire"));
  }
}
