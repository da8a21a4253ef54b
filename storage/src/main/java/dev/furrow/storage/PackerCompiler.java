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
    return (Packer) HiddenClass.create(packer.override("fill", this::fill).define());
  }

  private void pack(CodeBuilder code) {
    code.aload(code.parameterSlot(0));
    Iterator<Integer> values = new RecordCode(packer, code).takeApart(bundle.type());
    int word = 0;
    for (Field field : bundle.fields()) {
      code.aload(code.parameterSlot(1)).iload(code.parameterSlot(2)).loadConstant(word++).iadd();
      WordCode.toWord(code.loadLocal(field.kind(), values.next()), field.kind());
      code.lastore();
    }
    code.return_();
  }

  private void unpack(CodeBuilder code) {
    List<Integer> values = new ArrayList<>();
    for (Field field : bundle.fields()) {
      code.aload(code.parameterSlot(0)).iload(code.parameterSlot(1));
      WordCode.fromWord(code.loadConstant(values.size()).iadd().laload(), field.kind());
      values.add(keep(code, field.kind()));
    }
    int row = keep(code.iload(code.parameterSlot(4)).i2l(), TypeKind.LONG);
    write(code, values.iterator(), openBlocks(code), row);
    code.return_();
  }

  private void fill(CodeBuilder code) {
    List<BlockCode> blocks = openBlocks(code);
    int row = keep(code.iload(code.parameterSlot(4)).i2l(), TypeKind.LONG);
    int end = keep(code.iload(code.parameterSlot(5)).i2l(), TypeKind.LONG);
    Label stray = code.newLabel();
    Label done = code.newLabel();
    Label next = code.newBoundLabel();
    code.lload(row).lload(end).lcmp().ifge(done);
    code.aload(code.parameterSlot(0)).lload(row).l2i().iload(code.parameterSlot(1)).iadd();
    call(code, IntFunction.class, "apply");
    int value = keep(code, TypeKind.REFERENCE);
    packer.constant(code, bundle.type(), Class.class);
    call(code.aload(value), Class.class, "isInstance");
    code.ifeq(stray).aload(value);
    write(code, new RecordCode(packer, code).takeApart(bundle.type()), blocks, row);
    code.lload(row).lconst_1().ladd().lstore(row).goto_(next);
    code.labelBinding(stray).aload(code.parameterSlot(6)).aload(value);
    call(code, BulkSpawn.class, "putBack");
    code.labelBinding(done).lload(row).l2i().ireturn();
  }

  /** Both methods that store have the stores and the chunk as their third and fourth parameters. */
  private List<BlockCode> openBlocks(CodeBuilder code) {
    List<BlockCode> blocks = new ArrayList<>();
    for (Layout component : bundle.components()) {
      code.aload(code.parameterSlot(2)).loadConstant(blocks.size()).aaload();
      call(code.aload(code.parameterSlot(3)), Store.class, "writing");
      blocks.add(BlockCode.open(code, component.rowBytes()));
    }
    return blocks;
  }

  private void write(CodeBuilder code, Iterator<Integer> values, List<BlockCode> blocks, int row) {
    for (int i = 0; i < blocks.size(); i++) {
      new RecordCode(packer, code).write(bundle.components().get(i), values, blocks.get(i), row);
    }
  }
}
