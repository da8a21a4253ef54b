package dev.furrow.query.kernel;

import static dev.furrow.storage.code.HiddenClass.describe;
import static dev.furrow.storage.code.HiddenClass.keep;

import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.query.bytecode.Output;
import dev.furrow.storage.code.RecordCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.function.Consumer;

/**
 * Emits the code that takes a reduction's value apart, and builds it again. Unlike a field, it is
 * unboxed.
 */
final class ValueCode {
  private ValueCode() {}

  /** Pops a value of a declared type, and returns the locals that hold its fields. */
  static List<Integer> takeApart(RecordCode records, Class<?> declared, Layout layout) {
    if (!Output.isBox(layout.type())) {
      return records.takeApart(layout.type());
    }
    CodeBuilder code = records.code();
    TypeKind wanted = layout.fields().getFirst().kind();
    boolean isNumber = Number.class.isAssignableFrom(declared);
    ClassDesc box = describe(isNumber && !Output.isBox(declared) ? Number.class : declared);
    TypeKind kind =
        isNumber ? wanted : declared == Boolean.class ? TypeKind.BOOLEAN : TypeKind.CHAR;
    code.checkcast(box)
        .invokevirtual(
            box, kind.upperBound().displayName() + "Value", MethodTypeDesc.of(kind.upperBound()));
    return List.of(keep(code.conversion(kind.asLoadable(), wanted.asLoadable()), wanted));
  }

  /** Pushes a value, whose fields {@code stored} pushes one by one. */
  static void construct(RecordCode records, Layout layout, Consumer<Field> stored) {
    records.construct(layout, stored);
    if (Output.isBox(layout.type())) {
      ClassDesc box = describe(layout.type());
      records
          .code()
          .invokestatic(
              box,
              "valueOf",
              MethodTypeDesc.of(box, layout.fields().getFirst().kind().upperBound()));
    }
  }
}
