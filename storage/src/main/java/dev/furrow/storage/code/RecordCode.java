package dev.furrow.storage.code;

import static dev.furrow.storage.code.HiddenClass.call;
import static dev.furrow.storage.code.HiddenClass.describe;
import static dev.furrow.storage.code.HiddenClass.keep;

import dev.furrow.Component;
import dev.furrow.archetype.BundleLayout;
import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.archetype.RecordType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** Emits the code that turns a row into a record, and a record into a row. */
public record RecordCode(HiddenClass owner, CodeBuilder code) {

  /** Pushes a component, whose fields {@code stored} pushes one by one. */
  public void construct(Layout layout, Consumer<Field> stored) {
    Iterator<Field> fields = layout.fields().iterator();
    construct(layout.type(), () -> stored.accept(fields.next()));
  }

  /** Pushes a bundle, whose fields {@code stored} pushes one by one. */
  public void construct(BundleLayout bundle, Consumer<Field> stored) {
    Iterator<Field> fields = bundle.fields().iterator();
    construct(bundle.type(), () -> stored.accept(fields.next()));
  }

  /**
   * Pops a component or a bundle, and returns the locals that hold its fields, in layout order.
   * Every null that cannot be stored is refused here, so a row is never half written.
   */
  public List<Integer> takeApart(Class<?> type) {
    List<Integer> locals = new ArrayList<>();
    takeApart(type, type.getSimpleName(), true, locals);
    return locals;
  }

  private void construct(Class<?> type, Runnable nextField) {
    if (!type.isRecord() && !type.isEnum()) {
      nextField.run();
    } else if (type.isEnum()) {
      owner.constant(code, type.getEnumConstants(), Object[].class);
      nextField.run();
      code.aaload();
    } else {
      RecordType record = RecordType.of(type);
      owner.invoke(
          code,
          record.constructor(),
          () -> record.members().forEach(member -> construct(member.type(), nextField)));
    }
  }

  private void takeApart(Class<?> type, String path, boolean isWhole, List<Integer> locals) {
    if (!type.isRecord() && !type.isEnum()) {
      if (isWhole) {
        call(code.loadConstant(path), Support.class, "present");
      }
      locals.add(keep(code, TypeKind.from(type)));
      return;
    }
    call(code.loadConstant(path), Support.class, "present");
    if (type.isEnum()) {
      call(code.checkcast(describe(Enum.class)), Enum.class, "ordinal");
      locals.add(keep(code, TypeKind.INT));
      return;
    }
    int value = keep(code, TypeKind.REFERENCE);
    for (RecordType.Member member : RecordType.of(type).members()) {
      owner.invoke(code, member.getter(), () -> code.aload(value));
      boolean isPart =
          isWhole && BundleLayout.isBundle(type) && !Component.class.isAssignableFrom(type);
      takeApart(member.type(), path + "." + member.name(), isPart, locals);
    }
  }
}
