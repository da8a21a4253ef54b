package dev.furrow.storage;

import static dev.furrow.storage.code.HiddenClass.describe;

import dev.furrow.Component;
import dev.furrow.archetype.Layout;
import dev.furrow.spi.FlatType;
import dev.furrow.storage.code.BlockCode;
import dev.furrow.storage.code.HiddenClass;
import dev.furrow.storage.code.RecordCode;
import dev.furrow.storage.code.WordCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@link FlatType}, and what generates one for each class. */
public abstract class Flat implements FlatType {
  private static final ClassValue<Optional<FlatType>> CACHE =
      new ClassValue<>() {
        @Override
        protected Optional<FlatType> computeValue(Class<?> type) {
          Layout layout = Layout.of(type);
          return layout.kind() == Layout.Kind.DATA && layout.references() == 0
              ? Optional.of(compile(layout))
              : Optional.empty();
        }
      };

  private final List<Part> parts;
  private final int rowBytes;

  Flat(Layout layout) {
    this.rowBytes = layout.rowBytes();
    this.parts =
        layout.fields().stream()
            .map(field -> new Part(field.path(), field.type(), field.width(), field.bytesBefore()))
            .toList();
  }

  /** Returns null if a component holds objects, or has no single value. */
  public static @Nullable FlatType find(Class<?> type) {
    return CACHE.get(type).orElse(null);
  }

  @Override
  public final List<Part> parts() {
    return parts;
  }

  @Override
  public final int rowBytes() {
    return rowBytes;
  }

  @Override
  public abstract void pack(Component value, long[] words, int at);

  @Override
  public abstract long word(Component value, int position);

  @Override
  public abstract Component of(long first, long second, long third);

  @Override
  public abstract Component unpack(long[] words, int at);

  @Override
  public abstract void packRow(MemorySegment block, int row, long[] words, int at);

  @Override
  public abstract Component read(MemorySegment block, int row);

  @Override
  public abstract void write(MemorySegment block, int row, Component value);

  private static FlatType compile(Layout layout) {
    HiddenClass flat = new HiddenClass(MethodHandles.lookup(), Flat.class, layout.name());
    flat.override(
        "pack",
        code ->
            toWords(code, layout, new RecordCode(flat, code.aload(1)).takeApart(layout.type()), 2));
    flat.override(
        "unpack",
        code -> {
          new RecordCode(flat, code)
              .construct(
                  layout,
                  field ->
                      WordCode.fromWord(
                          pushPlace(code, 1, layout.fields().indexOf(field)).laload(),
                          field.kind()));
          code.checkcast(describe(Component.class)).areturn();
        });
    flat.override(
        "word",
        code -> pick(code, layout, new RecordCode(flat, code.aload(1)).takeApart(layout.type())));
    flat.override(
        "of",
        code -> {
          new RecordCode(flat, code)
              .construct(
                  layout,
                  field ->
                      WordCode.fromWord(
                          code.lload(
                              code.parameterSlot(Math.min(2, layout.fields().indexOf(field)))),
                          field.kind()));
          code.checkcast(describe(Component.class)).areturn();
        });
    flat.override("packRow", code -> toWords(code, layout, load(code, layout), 3));
    flat.override(
        "read",
        code -> {
          Iterator<Integer> values = load(code, layout).iterator();
          new RecordCode(flat, code)
              .construct(layout, field -> code.loadLocal(field.kind(), values.next()));
          code.checkcast(describe(Component.class)).areturn();
        });
    flat.override(
        "write",
        code -> {
          int row = RowCode.row(code.iload(2));
          List<Integer> values = new RecordCode(flat, code.aload(3)).takeApart(layout.type());
          BlockCode.open(code.aload(1), layout).storeAll(layout, row, values.iterator());
          code.return_();
        });
    return (FlatType) HiddenClass.create(flat.define(), layout);
  }

  /** For a method whose first parameters are a block and a row. */
  private static List<Integer> load(CodeBuilder code, Layout layout) {
    int row = RowCode.row(code.iload(2));
    RowCode rows = new RowCode(code, layout);
    List<Integer> values = rows.newLocals();
    // Not through a slice, which a long caller would allocate.
    rows.load(BlockCode.open(code.aload(1), layout), row, values);
    return values;
  }

  private static void pick(CodeBuilder code, Layout layout, List<Integer> values) {
    for (int i = 0; i < values.size(); i++) {
      TypeKind kind = layout.fields().get(i).kind();
      Label other = code.newLabel();
      code.iload(2).loadConstant(i).if_icmpne(other);
      WordCode.toWord(code.loadLocal(kind, values.get(i)), kind);
      code.lreturn().labelBinding(other);
    }
    code.lconst_0().lreturn();
  }

  private static void toWords(CodeBuilder code, Layout layout, List<Integer> values, int words) {
    for (int i = 0; i < values.size(); i++) {
      TypeKind kind = layout.fields().get(i).kind();
      WordCode.toWord(pushPlace(code, words, i).loadLocal(kind, values.get(i)), kind);
      code.lastore();
    }
    code.return_();
  }

  /** Pushes an array and an index, from a parameter and the one after it. */
  private static CodeBuilder pushPlace(CodeBuilder code, int words, int field) {
    return code.aload(words).iload(words + 1).loadConstant(field).iadd();
  }
}
