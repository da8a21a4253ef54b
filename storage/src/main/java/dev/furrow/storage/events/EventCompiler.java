package dev.furrow.storage.events;

import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.storage.code.HiddenClass;
import dev.furrow.storage.code.RecordCode;
import dev.furrow.storage.code.WordCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.List;

/**
 * Generates the {@link Sender} and the {@link Reader} for a class of event, once for all worlds.
 */
final class EventCompiler {
  /** Instances that belong to no world, and serve only to make others or to check an event. */
  private record Compiled(Constructor<?> senderClass, Sender sender, Reader reader) {}

  private static final ClassValue<Compiled> CACHE =
      new ClassValue<>() {
        @Override
        protected Compiled computeValue(Class<?> type) {
          return new EventCompiler(Layout.ofData(type)).compile();
        }
      };

  private final Layout layout;
  private final HiddenClass sender;
  private final HiddenClass reader;

  private EventCompiler(Layout layout) {
    this.layout = layout;
    this.sender = new HiddenClass(MethodHandles.lookup(), Sender.class, layout.name());
    this.reader = new HiddenClass(MethodHandles.lookup(), Reader.class, layout.name());
  }

  static Sender newSender(Outbox outbox, EventLog log) {
    return (Sender) HiddenClass.create(CACHE.get(log.layout.type()).senderClass, outbox, log);
  }

  static Reader prototypeReader(Class<?> type) {
    return CACHE.get(type).reader;
  }

  /** Refuses an event with a null that cannot be stored. */
  static void check(Layout layout, Object event) {
    long[] words = new long[EventLog.strideOf(layout)];
    CACHE.get(layout.type()).sender.pack(event, words, new Object[layout.references()], 0);
  }

  private Compiled compile() {
    Constructor<?> senderClass = sender.override("pack", this::pack).specialise("send").define();
    reader.override("build", this::build).override("over", this::over);
    reader.specialise("get").specialise("iterator").specialise("next");
    EventLog none = new EventLog(layout, 0);
    return new Compiled(
        senderClass,
        (Sender) HiddenClass.create(senderClass, new Outbox(new Events(0)), none),
        (Reader) HiddenClass.create(reader.define(), new Window(none, 0, 0, 0)));
  }

  private void over(CodeBuilder code) {
    reader.instantiate(code, () -> code.aload(code.parameterSlot(0)));
    code.areturn();
  }

  private void pack(CodeBuilder code) {
    code.aload(code.parameterSlot(0));
    List<Integer> values = new RecordCode(sender, code).takeApart(layout.type());
    int at = code.parameterSlot(3);
    for (int word = 0; word < EventLog.strideOf(layout); word++) {
      index(code.aload(code.parameterSlot(1)), at, EventLog.strideOf(layout), word).lconst_0();
      for (int i = 0; i < values.size(); i++) {
        Field field = layout.fields().get(i);
        if (!field.isReference() && field.bytesBefore() / Long.BYTES == word) {
          WordCode.toWord(code.loadLocal(field.kind(), values.get(i)), field.kind());
          code.loadConstant(-1L >>> (Long.SIZE - field.width() * Byte.SIZE)).land();
          code.loadConstant(shiftOf(field)).lshl().lor();
        }
      }
      code.lastore();
    }
    for (int i = 0; i < values.size(); i++) {
      Field field = layout.fields().get(i);
      if (field.isReference()) {
        index(code.aload(code.parameterSlot(2)), at, layout.references(), field.bytesBefore());
        code.aload(values.get(i)).aastore();
      }
    }
    code.return_();
  }

  private void build(CodeBuilder code) {
    new RecordCode(reader, code).construct(layout, field -> load(code, field));
    code.areturn();
  }

  private void load(CodeBuilder code, Field field) {
    int at = code.parameterSlot(2);
    if (field.isReference()) {
      index(code.aload(code.parameterSlot(1)), at, layout.references(), field.bytesBefore())
          .aaload();
      return;
    }
    int word = field.bytesBefore() / Long.BYTES;
    index(code.aload(code.parameterSlot(0)), at, EventLog.strideOf(layout), word).laload();
    WordCode.fromWord(code.loadConstant(shiftOf(field)).lushr(), field.kind());
    if (field.width() < Integer.BYTES) {
      code.conversion(
          TypeKind.INT, field.kind() == TypeKind.BOOLEAN ? TypeKind.BYTE : field.kind());
    }
  }

  private static CodeBuilder index(CodeBuilder code, int event, int stride, int offset) {
    return code.iload(event).loadConstant(stride).imul().loadConstant(offset).iadd();
  }

  private static int shiftOf(Field field) {
    return field.bytesBefore() % Long.BYTES * Byte.SIZE;
  }
}
