package dev.furrow.storage;

import static dev.furrow.storage.code.HiddenClass.call;
import static dev.furrow.storage.code.HiddenClass.describe;
import static dev.furrow.storage.code.HiddenClass.keep;

import dev.furrow.Component;
import dev.furrow.archetype.ComponentType;
import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.spi.Clones;
import dev.furrow.storage.code.BlockCode;
import dev.furrow.storage.code.HiddenClass;
import dev.furrow.storage.code.RecordCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/**
 * Generates the {@link Store} and {@link LookupView} subclasses for a component class, once for all
 * worlds.
 */
final class StoreCompiler {
  /** Rows of more are left to {@link WideMoves}. */
  private static final int MOST_FIELDS_UNROLLED = 8;

  private static final ClassValue<Constructor<?>> CACHE =
      new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
          return new StoreCompiler(Layout.of(type), Store.class).compile();
        }
      };

  private static final ClassValue<Constructor<?>> LOOKUPS =
      new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
          StoreCompiler compiler = new StoreCompiler(Layout.of(type), LookupView.class);
          return compiler.store.override("read", compiler::read).specialise("get").define();
        }
      };

  /** What is in a chunk's block. References move as a {@link RowState}. */
  private final Layout layout;

  /** What is read and written: the same, or for a multi-component one value of the list. */
  private final Layout value;

  private final HiddenClass store;

  private StoreCompiler(Layout layout, Class<?> base) {
    this.layout = layout.withoutReferences();
    this.value = layout.kind() == Layout.Kind.LIST ? Layout.ofData(layout.type()) : layout;
    this.store = new HiddenClass(MethodHandles.lookup(), base, layout.name());
  }

  /** Defines the type last, so that one whose code is refused takes no id. */
  static Store newStore(Storage storage, Class<?> type, Supplier<ComponentType> define) {
    return (Store) HiddenClass.create(CACHE.get(type), storage, define.get());
  }

  static LookupView newLookup(Store store) {
    return (LookupView) HiddenClass.create(LOOKUPS.get(store.layout().type()), store);
  }

  private Constructor<?> compile() {
    if (layout.kind().isValue()) {
      store.override("read", this::read).override("write", this::write);
      store.override("differs", this::differs).specialise("get").specialise("set");
      store.specialise("forEach");

    } else {
      store.override("get", StoreCompiler::refuse).override("at", StoreCompiler::refuse);
    }
    if (layout.kind() == Layout.Kind.LIST) {
      store.override("readElement", this::readElement).override("writeElement", this::writeElement);
    }
    if (layout.kind() != Layout.Kind.LINK) {
      store.override("check", this::check);
    }
    if (layout.fields().size() <= MOST_FIELDS_UNROLLED) {
      store.override("move", this::move).override("moveRun", this::moveRun);
      store.override("fillRun", this::fillRun);
    }
    return store.define();
  }

  private void read(CodeBuilder code) {
    RowCode rows = valueRows(code);
    int row = row(code, 1);
    code.aload(code.parameterSlot(0));
    Iterator<Integer> values = rows.load(row).iterator();
    new RecordCode(store, code).construct(value, f -> code.loadLocal(f.kind(), values.next()));
    code.checkcast(describe(Component.class)).areturn();
  }

  private void write(CodeBuilder code) {
    RowCode rows = valueRows(code);
    int row = row(code, 1);
    List<Integer> values = takeApart(code, 2);
    code.aload(code.parameterSlot(0));
    rows.store(row, values);
    code.return_();
  }

  private void readElement(CodeBuilder code) {
    BlockCode element = openElement(code);
    int row = keep(code.lconst_0(), TypeKind.LONG);
    new RecordCode(store, code).construct(value, field -> element.load(field, row));
    code.checkcast(describe(Component.class)).areturn();
  }

  private void writeElement(CodeBuilder code) {
    List<Integer> values = takeApart(code, 2);
    openElement(code).storeAll(value, keep(code.lconst_0(), TypeKind.LONG), values.iterator());
    code.return_();
  }

  /** A list's value has its fields side by side, as a block of one row would. */
  private BlockCode openElement(CodeBuilder code) {
    code.aload(code.parameterSlot(0));
    return BlockCode.openExactly(code, value, () -> code.lload(code.parameterSlot(1)), 1);
  }

  private static void refuse(CodeBuilder code) {
    call(code.aload(0), Store.class, "noValue");
    code.athrow();
  }

  private void check(CodeBuilder code) {
    takeApart(code, 0);
    code.return_();
  }

  private void differs(CodeBuilder code) {
    RowCode rows = valueRows(code);
    int row = row(code, 1);
    List<Integer> values = takeApart(code, 2);
    int result = code.allocateLocal(TypeKind.INT);
    code.aload(code.parameterSlot(0));
    rows.open(block -> {
      block.differs(value, row, values);
      code.istore(result);
    });
    code.iload(result).ireturn();
  }

  private List<Integer> takeApart(CodeBuilder code, int parameter) {
    code.aload(code.parameterSlot(parameter));
    return new RecordCode(store, code).takeApart(value.type());
  }

  /** For a method whose second parameter is a location. */
  private RowCode valueRows(CodeBuilder code) {
    if (value.references() == 0) {
      return new RowCode(code, value);
    }
    code.aload(0).iload(code.parameterSlot(1)).loadConstant(Location.ROW_BITS).iushr();
    call(code, Blocks.class, "objects");
    return new RowCode(code, value, keep(code, TypeKind.REFERENCE));
  }

  private void move(CodeBuilder code) {
    RowCode rows = new RowCode(code, layout);
    int from = row(code, 0);
    int to = row(code, 1);
    int filler = row(code, 2);
    call(code.aload(0).iload(code.parameterSlot(1)), Blocks.class, "blockAt");
    int target = keep(code, TypeKind.REFERENCE);
    pushBlock(code, code.parameterSlot(2));
    List<Integer> filling = rows.load(filler);
    List<Integer> leaving = rows.newLocals();
    pushBlock(code, code.parameterSlot(0));
    rows.open(source -> {
      rows.load(source, from, leaving);
      source.storeAll(layout, from, filling.iterator());
    });
    Label done = code.newLabel();
    code.aload(target).ifnull(done).aload(target);
    rows.store(to, leaving);
    code.labelBinding(done);
    code.return_();
  }

  private void moveRun(CodeBuilder code) {
    run(code, true);
  }

  private void fillRun(CodeBuilder code) {
    run(code, false);
  }

  /**
   * The rows that it fills from, and those that it moves to, are each in one block. Those that it
   * moves often are too, so the inner loop opens their block once.
   */
  private void run(CodeBuilder code, boolean moves) {
    // Inlined into the loop over types, it would use up the budget that its accesses need.
    Clones.pad(code);
    int locations = code.parameterSlot(0);
    int count = code.parameterSlot(1);
    int filler = code.parameterSlot(2);
    int to = moves ? code.parameterSlot(3) : filler;
    BlockCode last = openFull(code, filler);
    BlockCode target = moves ? openFull(code, to) : last;
    int i = keep(code.iconst_0(), TypeKind.INT);
    int from = keep(code.aload(locations).iconst_0().iaload(), TypeKind.INT);

    Label done = code.newLabel();
    Label nextBlock = code.newBoundLabel();
    BlockCode source = openFull(code, from);
    int opened = keep(code.iload(from), TypeKind.INT);
    Label nextRow = code.newBoundLabel();
    int fromRow = RowCode.row(code.iload(from));
    int fillerRow = RowCode.row(code.iload(filler).iload(i).isub());
    int toRow = RowCode.row(code.iload(to).iload(i).iadd());
    for (Field field : layout.fields()) {
      if (moves) {
        target.store(field, toRow, () -> source.load(field, fromRow));
      }
      source.store(field, fromRow, () -> last.load(field, fillerRow));
    }
    code.iinc(i, 1).iload(i).iload(count).if_icmpeq(done);
    code.aload(locations).iload(i).iaload().dup().istore(from);
    code.iload(opened).ixor().loadConstant(Location.ROW_BITS).iushr().ifeq(nextRow);
    code.goto_(nextBlock).labelBinding(done).return_();
  }

  private BlockCode openFull(CodeBuilder code, int location) {
    pushBlock(code, location);
    return BlockCode.openExactly(code, layout, TableChunk.pitch(TableChunk.MAX_ROWS));
  }

  private static void pushBlock(CodeBuilder code, int location) {
    code.aload(0).iload(location).loadConstant(Location.ROW_BITS).iushr();
    call(code, Blocks.class, "block");
  }

  private static int row(CodeBuilder code, int parameter) {
    return RowCode.row(code.iload(code.parameterSlot(parameter)));
  }
}
