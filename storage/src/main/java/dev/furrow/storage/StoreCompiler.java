package dev.furrow.storage;

import static dev.furrow.storage.code.HiddenClass.describe;
import static dev.furrow.storage.code.HiddenClass.keep;

import dev.furrow.Component;
import dev.furrow.archetype.ComponentType;
import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.storage.code.BlockCode;
import dev.furrow.storage.code.HiddenClass;
import dev.furrow.storage.code.RecordCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.Iterator;

/** Generates the {@link Store} subclass for a record class, once for all worlds. */
final class StoreCompiler {
  private static final ClassValue<Constructor<?>> CACHE =
      new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
          return new StoreCompiler(Layout.of(type)).compile();
        }
      };

  private final Layout layout;
  private final HiddenClass store;

  private StoreCompiler(Layout layout) {
    this.layout = layout;
    this.store = new HiddenClass(MethodHandles.lookup(), Store.class, layout.name());
  }

  static Store newStore(Storage storage, ComponentType type) {
    return (Store) HiddenClass.create(CACHE.get(type.layout().type()), storage, type);
  }

  private Constructor<?> compile() {
    return store
        .override("read", this::read)
        .override("write", this::write)
        .override("copy", this::copy)
        .specialise("get")
        .specialise("set")
        .specialise("move")
        .define();
  }

  private void read(CodeBuilder code) {
    new RecordCode(store, code).read(layout, block(code, 0), row(code, 1));
    code.checkcast(describe(Component.class)).areturn();
  }

  private void write(CodeBuilder code) {
    RecordCode records = new RecordCode(store, code);
    code.aload(code.parameterSlot(2));
    Iterator<Integer> values = records.takeApart(layout.type());
    records.write(layout, values, block(code, 0), row(code, 1));
    code.return_();
  }

  private void copy(CodeBuilder code) {
    BlockCode from = block(code, 0);
    int fromRow = row(code, 1);
    BlockCode to = block(code, 2);
    int toRow = row(code, 3);
    for (Field field : layout.fields()) {
      to.store(field, toRow, () -> from.load(field, fromRow));
    }
    code.return_();
  }

  private BlockCode block(CodeBuilder code, int parameter) {
    return BlockCode.open(code.aload(code.parameterSlot(parameter)), layout.rowBytes());
  }

  private static int row(CodeBuilder code, int parameter) {
    return keep(code.iload(code.parameterSlot(parameter)).i2l(), TypeKind.LONG);
  }
}
