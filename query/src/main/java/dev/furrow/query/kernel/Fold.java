package dev.furrow.query.kernel;

import static dev.furrow.storage.code.HiddenClass.call;
import static dev.furrow.storage.code.HiddenClass.describe;
import static dev.furrow.storage.code.HiddenClass.keep;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.util.Objects.requireNonNull;

import dev.furrow.Fn;
import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.query.bytecode.UserFunction;
import dev.furrow.storage.Blocks;
import dev.furrow.storage.TableChunk;
import dev.furrow.storage.code.BlockCode;
import dev.furrow.storage.code.HiddenClass;
import dev.furrow.storage.code.RecordCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.invoke.MethodHandles;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Combines one chunk's values with the user's own function. Each function has a class of its own,
 * which keeps the value so far as fields, so that the JIT allocates none.
 */
public abstract class Fold {
  // The slots of the parameters.
  private static final int COMBINE = 1;
  private static final int VALUES = 2;
  private static final int ROWS = 3;
  private static final int WORK = 4;

  /** Combines, in order, the values of the rows whose bits are set. There is at least one. */
  public abstract Object fold(Fn combine, Blocks values, long[] rows, Workspace work)
      throws Exception;

  /** Refuses a null from the user's function. */
  public static Object checked(@Nullable Object combined) {
    return requireNonNull(
        combined, "The function that combines values returned null. Return a value.");
  }

  public static Fold compile(UserFunction combine, Layout layout) {
    HiddenClass fold = new HiddenClass(MethodHandles.lookup(), Fold.class, combine.name());
    fold.override("fold", code -> emit(new RecordCode(fold, code), layout));
    return (Fold) HiddenClass.create(fold.define());
  }

  private static void emit(RecordCode records, Layout layout) {
    CodeBuilder code = records.code();
    call(code.aload(VALUES).iconst_0(), Blocks.class, "block");
    BlockCode columns = BlockCode.open(code, layout);
    call(code.aload(VALUES).iconst_0(), Blocks.class, "objects");
    BlockCode block = columns.withObjects(keep(code, TypeKind.REFERENCE), layout);
    call(code.aload(ROWS).iconst_0(), Workspace.class, "nextRow");
    int row = keep(code.i2l(), TypeKind.LONG);
    Map<Field, Integer> soFar = new LinkedHashMap<>();
    for (Field field : layout.fields()) {
      block.load(field, row);
      soFar.put(field, keep(code, field.kind()));
    }
    Consumer<Field> pushSoFar =
        field -> code.loadLocal(field.kind(), requireNonNull(soFar.get(field)));

    Label done = code.newLabel();
    Label next = code.newBoundLabel();
    call(code.aload(ROWS).lload(row).l2i().iconst_1().iadd(), Workspace.class, "nextRow");
    code.dup().i2l().lstore(row).loadConstant(TableChunk.MAX_ROWS).if_icmpge(done);
    code.aload(COMBINE).checkcast(describe(Fn.Each2.class));
    ValueCode.construct(records, layout, pushSoFar);
    ValueCode.construct(records, layout, field -> block.load(field, row));
    call(code, Fn.Each2.class, "apply");
    call(code, Fold.class, "checked");
    Iterator<Integer> combined = ValueCode.takeApart(records, layout.type(), layout).iterator();
    soFar.forEach((field, local) ->
        code.loadLocal(field.kind(), combined.next()).storeLocal(field.kind(), local));
    code.goto_(next).labelBinding(done);
    ValueCode.construct(records, layout, pushSoFar);
    code.areturn();

    code.exceptionCatchAll(next, done, code.newBoundLabel());
    code.aload(WORK)
        .lload(row)
        .l2i()
        .putfield(describe(Workspace.class), "failedRow", CD_int)
        .athrow();
  }
}
