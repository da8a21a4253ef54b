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
import dev.furrow.archetype.Layout;
import dev.furrow.query.bytecode.Parameter;
import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.kernel.CalledLoop.Walk;
import dev.furrow.storage.Blocks;
import dev.furrow.storage.Descent;
import dev.furrow.storage.RowCode;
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
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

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

  private final RowFunction function;

  private final CodeBuilder code;
  private final RecordCode records;
  private final boolean tracked;
  private final Map<Layout, BlockCode> blocks = new HashMap<>();

  // The locals of what the parameters are made from, of the row's lists, and of the row.
  private final List<Integer> arguments = new ArrayList<>();
  private final Map<Integer, Integer> lists = new TreeMap<>();
  private final int marks;
  private final int absent;
  private final int row;
  private final int parent;

  private CalledLoopCompiler(
      RowFunction function, HiddenClass loop, CodeBuilder code, boolean tracked) {
    this.function = function;

    this.code = code;
    this.records = new RecordCode(loop, code);
    this.tracked = tracked;
    this.marks = BitsCode.keep(code, WORK, "marks");
    this.absent = BitsCode.keep(code, WORK, "absent");
    this.row = keep(code.iload(FROM).i2l(), TypeKind.LONG);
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
    int end = keep(code.iload(TO).i2l(), TypeKind.LONG);
    Label done = code.newLabel();
    Label skip = code.newLabel();
    if (walk != Walk.EVERY) {
      code.aload(ROWS).checkcast((walk == Walk.MARKED ? CD_long : CD_int).arrayType()).astore(ROWS);
    }
    Label next = code.newBoundLabel();
    if (walk == Walk.MARKED) {
      call(code.aload(ROWS).lload(row).l2i(), Workspace.class, "nextRow");
      code.i2l().lstore(row);
    }
    if (walk == Walk.LISTED) {
      code.iload(FROM).iload(TO).if_icmpge(done);
      entry(0).loadConstant(TableChunk.MAX_ROWS - 1).iand().i2l().lstore(row);
      entry(1).istore(parent);
    } else {
      code.lload(row).lload(end).lcmp().ifge(done);
    }
    Label tryStart = code.newBoundLabel();
    visitRow(skip);
    code.labelBinding(skip);
    if (walk == Walk.LISTED) {
      code.iinc(FROM, 1);
    } else {
      code.lload(row).lconst_1().ladd().lstore(row);
    }
    code.goto_(next).labelBinding(done).return_();

    code.exceptionCatchAll(tryStart, skip, code.newBoundLabel());
    code.aload(WORK).lload(row).l2i().putfield(describe(Workspace.class), "failedRow", CD_int);
    expireLists();
    code.athrow();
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
      }
      arguments.add(keep(code, TypeKind.REFERENCE));
      if (parameter.kind() == Parameter.Kind.MULTI) {
        lists.put(
            position,
            keep(code.aconst_null().checkcast(describe(Object.class)), TypeKind.REFERENCE));
      } else if (parameter.kind() == Parameter.Kind.COMPONENT) {
        open(Layout.of(parameter.type()), parameter.optional());
      }
    }
    function.writes().forEach(component -> open(component, false));
  }

  private void open(Layout component, boolean optional) {
    if (!blocks.containsKey(component)) {
      fromBlocks(component, optional ? "blockOrEmpty" : "block");
      BlockCode block = BlockCode.open(code, component.rowBytes());
      if (component.references() > 0) {
        fromBlocks(component, "objects");
        block = block.withObjects(keep(code, TypeKind.REFERENCE), component);
      }
      blocks.put(component, block);
    }
  }

  private void fromBlocks(Layout component, String method) {
    code.aload(BLOCKS).loadConstant(function.components().indexOf(component)).aaload();
    call(code.aload(CHUNK), TableChunk.class, "id");
    call(code, Blocks.class, method);
  }

  private void visitRow(Label skip) {
    List<Integer> values = new ArrayList<>();
    for (Parameter parameter : function.parameters()) {
      pushArgument(parameter, values.size(), skip);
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
      store(records.takeApart(result));
    }
  }

  private void pushArgument(Parameter parameter, int position, Label skip) {
    switch (parameter.kind()) {
      case ENTITY -> {
        code.new_(describe(Entity.class)).dup().aload(CHUNK).lload(row).l2i();
        call(code, TableChunk.class, "handle");
        code.invokespecial(describe(Entity.class), INIT_NAME, MethodTypeDesc.of(CD_void, CD_long));
      }
      case COMPONENT -> pushOwn(Layout.of(parameter.type()), parameter.optional(), position);
      case PARENT ->
          pushParents(
              Layout.of(parameter.type()),
              arguments.get(position),
              parameter.optional() ? null : skip);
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

  private void pushOwn(Layout component, boolean optional, int position) {
    BlockCode block = requireNonNull(blocks.get(component));
    if (optional) {
      BitsCode.load(code, absent, position, row);
      code.l2i().iconst_1().iand();
      code.ifThenElse(
          CodeBuilder::aconst_null,
          _ -> records.construct(component, field -> block.load(field, row)));
    } else {
      records.construct(component, field -> block.load(field, row));
    }
  }

  /**
   * @param skip where to go if the parent lacks the component; with none, it pushes a null
   */
  private void pushParents(Layout component, int source, @Nullable Label skip) {
    call(code.aload(source).iload(parent), RowSource.class, "block");
    int block = keep(code, TypeKind.REFERENCE);
    Label missing = skip != null ? skip : code.newLabel();
    code.aload(block).ifnull(missing);
    int objects = -1;
    if (component.references() > 0) {
      call(code.aload(source).iload(parent), RowSource.class, "objects");
      objects = keep(code, TypeKind.REFERENCE);
    }
    int parentRow = RowCode.row(code.iload(parent));
    code.aload(block);
    Iterator<Integer> fields = new RowCode(code, component, objects).load(parentRow).iterator();
    records.construct(component, field -> code.loadLocal(field.kind(), fields.next()));
    if (skip == null) {
      Label pushed = code.newLabel();
      code.goto_(pushed).labelBinding(missing).aconst_null().labelBinding(pushed);
    }
  }

  /** Compares everything first, since a reference's {@code equals} may throw. */
  private void store(List<Integer> values) {
    int first = 0;
    for (int i = 0; tracked && i < function.writes().size(); i++) {
      Layout component = function.writes().get(i);
      int end = first + component.fields().size();
      requireNonNull(blocks.get(component)).differs(component, row, values.subList(first, end));
      int differs = keep(code, TypeKind.INT);
      BitsCode.set(code, marks, 1 + i, row, () -> code.iload(differs).i2l());
      first = end;
    }
    Iterator<Integer> fields = values.iterator();
    for (Layout component : function.writes()) {
      requireNonNull(blocks.get(component)).storeAll(component, row, fields);
    }
  }

  private void expireLists() {
    lists.values().forEach(list -> call(code.aload(list), CalledLoop.class, "expire"));
  }
}
