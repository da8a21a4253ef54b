package dev.furrow.storage.code;

import static dev.furrow.storage.code.HiddenClass.call;
import static dev.furrow.storage.code.HiddenClass.describe;
import static dev.furrow.storage.code.HiddenClass.keep;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.furrow.archetype.Field;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Locale;

/**
 * Emits accesses to the columns of one block. Rows are in {@code long} locals: with those the JIT
 * drops the bounds checks from a loop.
 *
 * @param segment the local that holds the block
 * @param pitch the {@code long} local that holds its rows a column
 */
public record BlockCode(CodeBuilder code, int segment, int pitch) {
  private static final ClassDesc SEGMENT = describe(MemorySegment.class);
  private static final ClassDesc LAYOUT = describe(ValueLayout.class);

  /** Pops a block whose rows take this many bytes. */
  public static BlockCode open(CodeBuilder code, int rowBytes) {
    int segment = keepOffHeap(code);
    code.aload(segment).invokeinterface(SEGMENT, "byteSize", MethodTypeDesc.of(CD_long));
    code.loadConstant((long) Math.max(1, rowBytes)).ldiv();
    return new BlockCode(code, segment, keep(code, TypeKind.LONG));
  }

  /** Pops a block whose pitch is known. */
  public static BlockCode openWithPitch(CodeBuilder code, long pitch) {
    return new BlockCode(code, keepOffHeap(code), keep(code.loadConstant(pitch), TypeKind.LONG));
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
    ClassDesc layout = locate(field, row);
    code.invokeinterface(
        SEGMENT, "get", MethodTypeDesc.of(field.kind().upperBound(), layout, CD_long));
  }

  /** Stores the value that {@code value} pushes. */
  public void store(Field field, int row, Runnable value) {
    ClassDesc layout = locate(field, row);
    value.run();
    code.invokeinterface(
        SEGMENT, "set", MethodTypeDesc.of(CD_void, layout, CD_long, field.kind().upperBound()));
  }

  private static int keepOffHeap(CodeBuilder code) {
    call(code, Support.class, "offHeap");
    return keep(code, TypeKind.REFERENCE);
  }

  /** Columns are aligned by construction; the unaligned layouts skip a check of that. */
  private ClassDesc locate(Field field, int row) {
    String name = field.kind().name();
    ClassDesc layout =
        LAYOUT.nested("Of" + name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT));
    code.aload(segment)
        .getstatic(LAYOUT, "JAVA_" + name + (field.width() == 1 ? "" : "_UNALIGNED"), layout);
    offset(field, row);
    return layout;
  }
}
