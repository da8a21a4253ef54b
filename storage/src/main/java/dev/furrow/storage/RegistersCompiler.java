package dev.furrow.storage;

import static dev.furrow.storage.code.HiddenClass.call;
import static dev.furrow.storage.code.HiddenClass.describe;
import static dev.furrow.storage.code.HiddenClass.keep;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;

import dev.furrow.Component;
import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.spi.Host;
import dev.furrow.spi.Registers;
import dev.furrow.spi.StoredType;
import dev.furrow.storage.code.BlockCode;
import dev.furrow.storage.code.HiddenClass;
import dev.furrow.storage.code.RecordCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** Generates one class of {@link Registers}. It holds nothing of any world. */
public final class RegistersCompiler {
  /** A loop loads and stores each field, beside the logic's own code. */
  private static final int MOST_FIELDS_INLINED = 8;

  private static final ClassDesc BASE = describe(RowRegisters.class);

  private final List<Layout> layouts;
  private final int written;
  private final HiddenClass owner;

  private RegistersCompiler(String subject, List<Layout> layouts, int written) {
    this.layouts = layouts;
    this.written = written;
    this.owner = new HiddenClass(MethodHandles.lookup(), RowRegisters.class, subject);
  }

  /** As in {@link Host#compileRegisters}. */
  public static Function<Host, Registers> compile(
      String subject,
      List<Class<? extends Component>> types,
      Set<Class<? extends Component>> written) {
    int slots =
        IntStream.range(0, types.size())
            .map(i -> written.contains(types.get(i)) ? 1 << i : 0)
            .sum();
    Constructor<?> constructor =
        new RegistersCompiler(subject, types.stream().map(Layout::of).toList(), slots).define();
    return host ->
        (Registers)
            HiddenClass.create(
                constructor,
                (Object) types.stream().map(type -> (Store) host.type(type)).toArray(Store[]::new));
  }

  private Constructor<?> define() {
    for (int slot = 0; slot < layouts.size(); slot++) {
      for (Field field : layouts.get(slot).fields()) {
        owner.field(nameOf(slot, field), typeOf(field));
      }
    }
    owner.override("slotOf", this::slotOf).override("visit", this::visit);
    owner.override("get", code -> bySlot(code, this::get));
    owner.override("set", code -> bySlot(code, this::set));
    owner.override(
        "load", code -> bySlot(code, (c, slot) -> callOutOfLine(c, "load", slot, this::load)));
    owner.override(
        "store", code -> bySlot(code, (c, slot) -> callOutOfLine(c, "store", slot, this::store)));
    return owner.define();
  }

  private void slotOf(CodeBuilder code) {
    for (int slot = 0; slot < layouts.size(); slot++) {
      Label other = code.newLabel();
      owner.constant(code, layouts.get(slot).type(), Class.class);
      code.aload(1).if_acmpne(other).loadConstant(slot).ireturn().labelBinding(other);
    }
    code.iconst_m1().ireturn();
  }

  /** Each arm returns. */
  private void bySlot(CodeBuilder code, ObjIntConsumer<CodeBuilder> arm) {
    for (int slot = 0; slot < layouts.size(); slot++) {
      Label other = code.newLabel();
      code.iload(1).loadConstant(slot).if_icmpne(other);
      arm.accept(code, slot);
      code.labelBinding(other);
    }
    code.aconst_null().athrow();
  }

  private void get(CodeBuilder outer, int slot) {
    owner.callInline(
        outer.aload(0),
        "get" + slot,
        MethodTypeDesc.of(describe(Component.class), BASE),
        code -> {
          new RecordCode(owner, code)
              .construct(layouts.get(slot), field -> push(code, 0, slot, field));
          code.checkcast(describe(Component.class)).areturn();
        });
    outer.areturn();
  }

  private void set(CodeBuilder outer, int slot) {
    MethodTypeDesc type = MethodTypeDesc.of(describe(void.class), BASE, describe(Component.class));
    owner.callInline(
        outer.aload(0).aload(2),
        "set" + slot,
        type,
        code -> {
          List<Integer> values =
              new RecordCode(owner, code.aload(1)).takeApart(layouts.get(slot).type());
          noteChange(code, slot, values);
          keepAll(code, 0, slot, values);
          setBit(code, 0, "dirty", slot, code::iconst_1);
          code.return_();
        });
    outer.return_();
  }

  /** Each value is compared with the one before, as direct calls would be. */
  private void noteChange(CodeBuilder code, int slot, List<Integer> values) {
    Label unwatched = code.newLabel();
    testBit(code, 0, "watched", slot).ifeq(unwatched);
    Layout layout = layouts.get(slot);
    setBit(
        code,
        0,
        "changed",
        slot,
        () -> BlockCode.differs(code, layout, field -> push(code, 0, slot, field), values));
    code.labelBinding(unwatched);
  }

  /** Inlined, off-heap access would make the caller too big to be inlined in turn. */
  private void callOutOfLine(
      CodeBuilder outer, String name, int slot, ObjIntConsumer<CodeBuilder> body) {
    owner.callOutOfLine(
        outer.aload(0).lload(2),
        name + slot,
        MethodTypeDesc.of(CD_boolean, BASE, CD_long),
        code -> body.accept(code, slot));
    outer.ireturn();
  }

  private void load(CodeBuilder code, int slot) {
    atEntity(
        code,
        slot,
        "locate",
        (block, _, _, row) -> {
          for (Field field : layouts.get(slot).fields()) {
            put(code, 0, slot, field, () -> block.load(field, row));
          }
        });
  }

  private void store(CodeBuilder code, int slot) {
    atEntity(
        code,
        slot,
        "locateToReplace",
        (block, store, location, row) -> {
          List<Integer> values = valuesOf(code, 0, slot);
          Label unseen = code.newLabel();
          call(code.aload(store), Store.class, "isWatched");
          code.ifeq(unseen);
          block.differs(layouts.get(slot), row, values);
          code.ifeq(unseen);
          call(code.aload(store).iload(location), Store.class, "markReplaced");
          code.labelBinding(unseen);
          block.storeAll(layouts.get(slot), row, values.iterator());
        });
  }

  @FunctionalInterface
  private interface RowAccess {
    void emit(BlockCode block, int store, int location, int row);
  }

  /**
   * @param finder the store's method from a handle to a location, or to a negative number
   */
  private void atEntity(CodeBuilder code, int slot, String finder, RowAccess access) {
    Layout layout = layouts.get(slot);
    int store = storeOf(code, slot);
    call(code.aload(store).lload(1), Store.class, finder);
    int location = keep(code, TypeKind.INT);
    call(code.aload(store).iload(location), Blocks.class, "blockAt");
    int segment = keep(code, TypeKind.REFERENCE);
    code.aload(segment).ifThen(Opcode.IFNULL, absent -> absent.iconst_0().ireturn());
    int row = RowCode.row(code.iload(location));
    int objects = -1;
    if (layout.references() > 0) {
      call(code.aload(store).iload(location), Store.class, "objectsAt");
      objects = keep(code, TypeKind.REFERENCE);
    }
    new RowCode(code.aload(segment), layout, objects)
        .open(block -> access.emit(block, store, location, row));
    code.iconst_1().ireturn();
  }

  private void visit(CodeBuilder code) {
    int chunk = code.parameterSlot(0);
    owner.instantiate(code, () -> code.aload(0).getfield(BASE, "stores", describe(Store[].class)));
    int own = keep(code, TypeKind.REFERENCE);
    List<Opened> opened = new ArrayList<>();
    for (int slot = 0; slot < layouts.size(); slot++) {
      opened.add(open(code, own, slot, chunk));
    }
    call(
        code.aload(code.parameterSlot(3)).aload(own).iload(chunk),
        Registers.Visitor.Source.class,
        "visitorFor");
    int visitor = keep(code, TypeKind.REFERENCE);
    int row = keep(code.iload(code.parameterSlot(1)).i2l(), TypeKind.LONG);
    int end = keep(code.iload(code.parameterSlot(2)).i2l(), TypeKind.LONG);
    Label stop = code.newLabel();
    Label start = code.newBoundLabel();
    opened.forEach(each -> fill(code, each, own, row));
    call(code.aload(visitor).lload(row).l2i(), Registers.Visitor.class, "visit");
    code.ifeq(stop);
    opened.forEach(each -> writeBack(code, each, own, chunk, row));
    code.aload(own).iconst_0().putfield(BASE, "dirty", CD_int);
    code.aload(own).iconst_0().putfield(BASE, "changed", CD_int);
    code.lload(row).lconst_1().ladd().dup2().lstore(row).lload(end).lcmp().iflt(start);
    code.labelBinding(stop).lload(row).l2i().ireturn();
    code.exceptionCatchAll(start, stop, code.newBoundLabel());
    call(code.aload(visitor), Registers.Visitor.class, "fail");
    call(code.lload(row).l2i(), RowRegisters.class, "failure");
    code.athrow();
  }

  /** A slot's block, and the locals of its store and of whether the chunk has that. */
  private record Opened(int slot, BlockCode block, int store, int present) {}

  private Opened open(CodeBuilder code, int own, int slot, int chunk) {
    Layout layout = layouts.get(slot);
    int store = storeOf(code, slot);
    call(code.aload(store).iload(chunk), StoredType.class, "isIn");
    int present = keep(code, TypeKind.INT);
    setBit(code, own, "present", slot, () -> code.iload(present));
    if (isWritten(slot)) {
      setBit(
          code,
          own,
          "writable",
          slot,
          () -> call(code.aload(store).iload(chunk), RowRegisters.class, "beginWriting"));
      setBit(code, own, "watched", slot, () -> call(code.aload(store), Store.class, "isWatched"));
    }
    call(code.aload(store).iload(chunk), Blocks.class, "blockOrEmpty");
    BlockCode block =
        layout.fields().size() > MOST_FIELDS_INLINED
            ? BlockCode.open(code, layout).wide()
            : BlockCode.openSliced(code, layout.rowBytes());
    if (layout.references() > 0) {
      call(code.aload(store).iload(chunk), Blocks.class, "objects");
      block = block.withObjects(keep(code, TypeKind.REFERENCE), layout);
    }
    return new Opened(slot, block, store, present);
  }

  private void fill(CodeBuilder code, Opened opened, int own, int row) {
    Label absent = code.newLabel();
    code.iload(opened.present).ifeq(absent);
    for (Field field : layouts.get(opened.slot).fields()) {
      put(code, own, opened.slot, field, () -> opened.block.load(field, row));
    }
    code.labelBinding(absent);
  }

  private void writeBack(CodeBuilder code, Opened opened, int own, int chunk, int row) {
    if (isWritten(opened.slot)) {
      Label done = code.newLabel();
      testBit(code, own, "dirty", opened.slot).ifeq(done);
      opened.block.storeAll(
          layouts.get(opened.slot), row, valuesOf(code, own, opened.slot).iterator());
      testBit(code, own, "changed", opened.slot).ifeq(done);
      call(code.aload(opened.store).iload(chunk).lload(row).l2i(), Location.class, "of");
      call(code, Store.class, "markReplaced");
      code.labelBinding(done);
    }
  }

  private List<Integer> valuesOf(CodeBuilder code, int own, int slot) {
    List<Integer> values = new ArrayList<>();
    for (Field field : layouts.get(slot).fields()) {
      push(code, own, slot, field);
      values.add(keep(code, field.kind()));
    }
    return values;
  }

  private static CodeBuilder testBit(CodeBuilder code, int own, String mask, int slot) {
    return code.aload(own).getfield(BASE, mask, CD_int).loadConstant(1 << slot).iand();
  }

  /** Sets a slot's bit if {@code bit} pushes 1. */
  private static void setBit(CodeBuilder code, int own, String mask, int slot, Runnable bit) {
    code.aload(own).dup().getfield(BASE, mask, CD_int);
    bit.run();
    code.loadConstant(slot).ishl().ior().putfield(BASE, mask, CD_int);
  }

  private void keepAll(CodeBuilder code, int own, int slot, List<Integer> locals) {
    Iterator<Integer> values = locals.iterator();
    for (Field field : layouts.get(slot).fields()) {
      put(code, own, slot, field, () -> code.loadLocal(field.kind(), values.next()));
    }
  }

  private void push(CodeBuilder code, int own, int slot, Field field) {
    code.aload(own)
        .checkcast(owner.self())
        .getfield(owner.self(), nameOf(slot, field), typeOf(field));
  }

  private void put(CodeBuilder code, int own, int slot, Field field, Runnable value) {
    code.aload(own).checkcast(owner.self());
    value.run();
    code.putfield(owner.self(), nameOf(slot, field), typeOf(field));
  }

  private boolean isWritten(int slot) {
    return (written & 1 << slot) != 0;
  }

  private static int storeOf(CodeBuilder code, int slot) {
    code.aload(0).getfield(BASE, "stores", describe(Store[].class)).loadConstant(slot).aaload();
    return keep(code, TypeKind.REFERENCE);
  }

  private String nameOf(int slot, Field field) {
    return "f" + slot + "_" + layouts.get(slot).fields().indexOf(field);
  }

  private static ClassDesc typeOf(Field field) {
    return field.kind().upperBound();
  }
}
