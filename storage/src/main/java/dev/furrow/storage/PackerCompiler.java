package dev.furrow.storage;

import static dev.furrow.storage.code.HiddenClass.call;
import static dev.furrow.storage.code.HiddenClass.keep;

import dev.furrow.archetype.BundleLayout;
import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.storage.code.BlockCode;
import dev.furrow.storage.code.HiddenClass;
import dev.furrow.storage.code.RecordCode;
import dev.furrow.storage.code.WordCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;

/** Generates the {@link Packer} for a bundle class. */
final class PackerCompiler {
  private static final ClassValue<Packer> CACHE =
      new ClassValue<>() {
        @Override
        protected Packer computeValue(Class<?> type) {
          return new PackerCompiler(BundleLayout.of(type)).compile();
        }
      };

  private final BundleLayout bundle;
  private final HiddenClass packer;

  private PackerCompiler(BundleLayout bundle) {
    this.bundle = bundle;
    this.packer =
        new HiddenClass(MethodHandles.lookup(), Packer.class, bundle.type().getSimpleName());
  }

  static Packer packerOf(Class<?> type) {
    return CACHE.get(type);
  }

  private Packer compile() {
    packer.override("pack", this::pack).override("unpack", this::unpack);
    packer.override("unpackRun", this::unpackRun).override("fill", this::fill);
    return (Packer) HiddenClass.create(packer.define());
  }

  private void pack(CodeBuilder code) {
    code.aload(code.parameterSlot(0));
    List<Integer> values = new RecordCode(packer, code).takeApart(bundle.type());
    for (int i = 0; i < values.size(); i++) {
      TypeKind kind = bundle.fields().get(i).kind();
      code.aload(code.parameterSlot(1)).iload(code.parameterSlot(2)).loadConstant(i).iadd();
      WordCode.toWord(code.loadLocal(kind, values.get(i)), kind);
      code.lastore();
    }
    code.return_();
  }

  private void unpack(CodeBuilder code) {
    List<Integer> values = readWords(code, code.parameterSlot(3), code.parameterSlot(4));
    int first = 0;
    for (int i = 0; i < bundle.components().size(); i++) {
      RowCode rows = new RowCode(code, bundle.components().get(i));
      int fields = rows.layout().fields().size();
      if (fields > 0) {
        int row = RowCode.row(code.iload(code.parameterSlot(2)));
        pushBlock(code, i);
        rows.store(row, values.subList(first, first + fields));
        first += fields;
      }
    }
    code.return_();
  }

  private void unpackRun(CodeBuilder code) {
    int at = code.parameterSlot(5);
    forEachRow(
        code,
        _ -> {
          List<Integer> values = readWords(code, code.parameterSlot(4), at);
          code.iload(at).iload(code.parameterSlot(6)).iadd().istore(at);
          return values;
        });
    code.return_();
  }

  private void fill(CodeBuilder code) {
    forEachRow(
        code,
        row -> {
          code.aload(code.parameterSlot(4)).lload(row).l2i().iload(code.parameterSlot(5)).iadd();
          call(code, IntFunction.class, "apply");
          int value = keep(code, TypeKind.REFERENCE);
          Label expected = code.newLabel();
          packer.constant(code, bundle.type(), Class.class);
          call(code.aload(value), Class.class, "isInstance");
          call(
              code.ifne(expected).aload(code.parameterSlot(6)).aload(value),
              BulkSpawn.class,
              "putBack");
          code.lload(row).l2i().ireturn().labelBinding(expected).aload(value);
          return new RecordCode(packer, code).takeApart(bundle.type());
        });
    code.iload(code.parameterSlot(3)).ireturn();
  }

  /**
   * Emits the loop of a method whose third and fourth parameters are a range of rows.
   *
   * @param values is given the row's local, and returns those of the fields to store there
   */
  private void forEachRow(CodeBuilder code, IntFunction<List<Integer>> values) {
    List<BlockCode> blocks = new ArrayList<>();
    for (Layout component : bundle.components()) {
      pushBlock(code, blocks.size());
      blocks.add(BlockCode.open(code, component.rowBytes()));
    }
    int from = keep(code.iload(code.parameterSlot(2)).i2l(), TypeKind.LONG);
    int to = keep(code.iload(code.parameterSlot(3)).i2l(), TypeKind.LONG);
    BlockCode.loop(
        code,
        from,
        to,
        1,
        row -> {
          Iterator<Integer> locals = values.apply(row).iterator();
          for (int i = 0; i < blocks.size(); i++) {
            blocks.get(i).storeAll(bundle.components().get(i), row, locals);
          }
        });
  }

  private List<Integer> readWords(CodeBuilder code, int words, int at) {
    List<Integer> values = new ArrayList<>();
    for (Field field : bundle.fields()) {
      code.aload(words).iload(at).loadConstant(values.size()).iadd().laload();
      WordCode.fromWord(code, field.kind());
      values.add(keep(code, field.kind()));
    }
    return values;
  }

  /** Every method that stores has the stores and the chunk as its first two parameters. */
  private static void pushBlock(CodeBuilder code, int component) {
    code.aload(code.parameterSlot(0)).loadConstant(component).aaload();
    call(code.iload(code.parameterSlot(1)), Blocks.class, "block");
  }
}
