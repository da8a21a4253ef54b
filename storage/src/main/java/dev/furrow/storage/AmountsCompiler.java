package dev.furrow.storage;

import static dev.furrow.storage.code.HiddenClass.keep;

import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.storage.code.HiddenClass;
import dev.furrow.storage.code.RecordCode;
import dev.furrow.storage.code.WordCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;

/** Generates the {@link Amounts} subclass for a component class, once for all worlds. */
final class AmountsCompiler {
  private static final ClassValue<Constructor<?>> CACHE =
      new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
          Layout layout = Layout.of(type);
          HiddenClass amounts =
              new HiddenClass(MethodHandles.lookup(), Amounts.class, layout.name());
          amounts.override("pack", code -> pack(amounts, code, layout));
          amounts.override("addTo", code -> addTo(code, layout));
          return amounts.specialise("add").specialise("land").define();
        }
      };

  private AmountsCompiler() {}

  static Amounts newAmounts(Store store) {
    return (Amounts) HiddenClass.create(CACHE.get(store.layout().type()), store);
  }

  private static void pack(HiddenClass amounts, CodeBuilder code, Layout layout) {
    code.aload(code.parameterSlot(0));
    List<Integer> values = new RecordCode(amounts, code).takeApart(layout.type());
    for (int i = 0; i < values.size(); i++) {
      TypeKind kind = layout.fields().get(i).kind();
      locateWord(code, 1, i).loadLocal(kind, values.get(i));
      WordCode.toWord(code, kind);
      code.lastore();
    }
    WordCode.endPack(code, values.size());
  }

  private static void addTo(CodeBuilder code, Layout layout) {
    int row = RowCode.row(code.iload(code.parameterSlot(1)));
    int changed = keep(code.iconst_0(), TypeKind.INT);
    code.aload(code.parameterSlot(0));
    new RowCode(code, layout)
        .open(block -> {
          List<Integer> sums = new ArrayList<>();
          for (Field field : layout.fields()) {
            block.load(field, row);
            locateWord(code, 2, sums.size()).laload();
            WordCode.fromWord(code, field.kind());
            WordCode.operate(code, field.kind(), "ADD");
            sums.add(keep(code, field.kind()));
          }
          block.differs(layout, row, sums);
          code.istore(changed);
          block.storeAll(layout, row, sums.iterator());
        });
    code.iload(changed).ireturn();
  }

  /** The parameter after the array is where the fields start. */
  private static CodeBuilder locateWord(CodeBuilder code, int array, int field) {
    return code.aload(code.parameterSlot(array))
        .iload(code.parameterSlot(array + 1))
        .loadConstant(field)
        .iadd();
  }
}
