package dev.furrow.storage.code;

import static dev.furrow.storage.code.HiddenClass.call;
import static dev.furrow.storage.code.HiddenClass.describe;
import static dev.furrow.storage.code.HiddenClass.keep;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * Emits accesses to the columns of one block. Rows are in {@code long} locals: with those the JIT
 * drops the bounds checks from a loop.
 *
 * @param segment the local that holds the block
 * @param pitch the {@code long} local that holds its rows a column
 * @param objects the local that holds the chunk's references, if there are any
 * @param references how many of those a row has
 * @param isWide whether accesses go through {@link WideAccess}
 */
public record BlockCode(
    CodeBuilder code, int segment, int pitch, int objects, int references, boolean isWide) {
  private static final ClassDesc SEGMENT = describe(MemorySegment.class);
  private static final ClassDesc LAYOUT = describe(ValueLayout.class);

  /** Twice the code for more than this would be too long for the JIT to inline. */
  private static final int FIELDS_WORTH_DOUBLING = 6;

  /** Up to this many, inlined accesses end up twice as fast as calls to {@link WideAccess}. */
  private static final int MOST_FIELDS_INLINED = 32;

  private BlockCode(CodeBuilder code, int segment, int pitch) {
    this(code, segment, pitch, -1, 0, false);
  }

  /** Returns the same block, for a method that has too many accesses for the JIT to inline. */
  public BlockCode wide() {
    return new BlockCode(code, segment, pitch, objects, references, true);
  }

  /** Returns the same block, with the references that are in a local. */
  public BlockCode withObjects(int local, Layout layout) {
    return new BlockCode(code, segment, pitch, local, layout.references(), isWide);
  }

  /** Pops a block. */
  public static BlockCode open(CodeBuilder code, Layout layout) {
    BlockCode block = open(code, layout.rowBytes());
    return layout.fields().size() > MOST_FIELDS_INLINED ? block.wide() : block;
  }

  /** Pops a block whose rows take this many bytes. */
  public static BlockCode open(CodeBuilder code, int rowBytes) {
    int segment = keepOffHeap(code);
    code.aload(segment).invokeinterface(SEGMENT, "byteSize", MethodTypeDesc.of(CD_long));
    code.loadConstant((long) Math.max(1, rowBytes)).ldiv();
    return new BlockCode(code, segment, keep(code, TypeKind.LONG));
  }

  /**
   * Pops a block whose pitch is known. A slice of constant length lets the JIT prove accesses to be
   * in bounds, given the range of their rows.
   */
  public static BlockCode openExactly(CodeBuilder code, Layout layout, long pitch) {
    // A call that is not inlined would make the JIT allocate the slice.
    return layout.fields().size() > MOST_FIELDS_INLINED
        ? open(code, layout)
        : openExactly(code, layout, code::lconst_0, pitch);
  }

  /** Does the same for a block that starts at the offset that {@code start} pushes. */
  public static BlockCode openExactly(CodeBuilder code, Layout layout, Runnable start, long pitch) {
    call(code, Support.class, "offHeap");
    start.run();
    code.loadConstant(pitch * layout.rowBytes());
    code.invokeinterface(SEGMENT, "asSlice", MethodTypeDesc.of(SEGMENT, CD_long, CD_long));
    int slice = keep(code, TypeKind.REFERENCE);
    return new BlockCode(code, slice, keep(code.loadConstant(pitch), TypeKind.LONG));
  }

  /**
   * Does the same as {@link #open} through a slice. The JIT drops that, and so has its bounds as
   * plain values; those of a block it reads again in each turn of a loop that makes an object in a
   * branch.
   */
  public static BlockCode openSliced(CodeBuilder code, int rowBytes) {
    BlockCode whole = open(code, rowBytes);
    code.aload(whole.segment).lconst_0().lload(whole.pitch).loadConstant((long) rowBytes).lmul();
    code.invokeinterface(SEGMENT, "asSlice", MethodTypeDesc.of(SEGMENT, CD_long, CD_long));
    return new BlockCode(code, keep(code, TypeKind.REFERENCE), whole.pitch);
  }

  /** Pops a block of any length, whose columns are this many rows apart. */
  public static BlockCode openWithPitch(CodeBuilder code, long pitch) {
    return new BlockCode(code, keepOffHeap(code), keep(code.loadConstant(pitch), TypeKind.LONG));
  }

  /** Pops a block, and emits accesses to it twice: for a block of the usual pitch, and for any. */
  public static void openEachWay(
      CodeBuilder code, Layout layout, long usualPitch, Consumer<BlockCode> accesses) {
    if (!layout.hasBlock() || layout.fields().size() > FIELDS_WORTH_DOUBLING) {
      accesses.accept(open(code, layout));
      return;
    }
    long usualBytes = usualPitch * layout.rowBytes();
    int segment = keepOffHeap(code);
    Label other = code.newLabel();
    Label done = code.newLabel();
    code.aload(segment).invokeinterface(SEGMENT, "byteSize", MethodTypeDesc.of(CD_long));
    code.loadConstant(usualBytes).lcmp().ifne(other);
    accesses.accept(openExactly(code.aload(segment), layout, usualPitch));
    code.goto_(done).labelBinding(other);
    accesses.accept(open(code.aload(segment), layout));
    code.labelBinding(done);
  }

  /** Emits a loop that steps the {@code long} local {@code row} up to {@code end}. */
  public static void loop(CodeBuilder code, int row, int end, long step, IntConsumer body) {
    Label done = code.newLabel();
    Label next = code.newBoundLabel();
    code.lload(row).lload(end).lcmp().ifge(done);
    body.accept(row);
    code.lload(row).loadConstant(step).ladd().lstore(row).goto_(next).labelBinding(done);
  }

  /** Pushes the byte offset of a value. */
  public void offset(Field field, int row) {
    code.lload(row).loadConstant((long) field.width()).lmul();
    if (field.bytesBefore() != 0) {
      code.lload(pitch).loadConstant((long) field.bytesBefore()).lmul().ladd();
    }
  }

  /** Pushes a value. */
  public void load(Field field, int row) {
    if (field.isReference()) {
      locateReference(field, row).aaload();
    } else {
      loadAs(field.kind(), field, row);
    }
  }

  /** Pushes a primitive from a value's place. A wider one takes in the rows after it. */
  public void loadAs(TypeKind kind, Field field, int row) {
    ClassDesc layout = locate(kind, field, row);
    if (isWide) {
      call(code, WideAccess.class, "get" + nameOf(kind));
    } else {
      code.invokeinterface(SEGMENT, "get", MethodTypeDesc.of(kind.upperBound(), layout, CD_long));
    }
  }

  /** Stores the value that {@code value} pushes. */
  public void store(Field field, int row, Runnable value) {
    if (field.isReference()) {
      locateReference(field, row);
      value.run();
      code.aastore();
    } else {
      storeAs(field.kind(), field, row, value);
    }
  }

  /** Does the reverse of {@link #loadAs}. */
  public void storeAs(TypeKind kind, Field field, int row, Runnable value) {
    ClassDesc layout = locate(kind, field, row);
    value.run();
    if (isWide) {
      call(code, WideAccess.class, "set" + nameOf(kind));
    } else {
      code.invokeinterface(
          SEGMENT, "set", MethodTypeDesc.of(CD_void, layout, CD_long, kind.upperBound()));
    }
  }

  /** Stores a component's fields, taking the next of the locals for each. */
  public void storeAll(Layout layout, int row, Iterator<Integer> locals) {
    for (Field field : layout.fields()) {
      int local = locals.next();
      store(field, row, () -> code.loadLocal(field.kind(), local));
    }
  }

  /**
   * Pushes whether a row differs from the fields in some locals, as a record's {@code equals} would
   * say. An object always does, since it may have changed inside.
   */
  public void differs(Layout layout, int row, List<Integer> locals) {
    differs(code, layout, field -> load(field, row), locals);
  }

  /** Does the same for a value whose fields {@code stored} pushes. */
  public static void differs(
      CodeBuilder code, Layout layout, Consumer<Field> stored, List<Integer> locals) {
    code.loadConstant(layout.kind() == Layout.Kind.OBJECT ? 1 : 0);
    for (int i = 0; i < layout.fields().size() && layout.kind() != Layout.Kind.OBJECT; i++) {
      Field field = layout.fields().get(i);
      stored.accept(field);
      code.loadLocal(field.kind(), locals.get(i));
      ClassDesc type = field.kind().asLoadable().upperBound();
      code.invokestatic(
          describe(Support.class), "differ", MethodTypeDesc.of(CD_boolean, type, type));
      code.ior();
    }
  }

  private CodeBuilder locateReference(Field field, int row) {
    code.aload(objects).lload(row).l2i().loadConstant(references).imul();
    return code.loadConstant(field.bytesBefore()).iadd();
  }

  private static int keepOffHeap(CodeBuilder code) {
    call(code, Support.class, "offHeap");
    return keep(code, TypeKind.REFERENCE);
  }

  /** Columns are aligned by construction; the unaligned layouts skip a check of that. */
  private ClassDesc locate(TypeKind kind, Field field, int row) {
    ClassDesc layout = LAYOUT.nested("Of" + nameOf(kind));
    code.aload(segment);
    if (!isWide) {
      code.getstatic(
          LAYOUT, "JAVA_" + kind + (Field.widthOf(kind) == 1 ? "" : "_UNALIGNED"), layout);
    }
    offset(field, row);
    return layout;
  }

  private static String nameOf(TypeKind kind) {
    return kind.name().charAt(0) + kind.name().substring(1).toLowerCase(Locale.ROOT);
  }
}
