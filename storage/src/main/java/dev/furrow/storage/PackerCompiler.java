package dev.furrow.storage;

import static dev.furrow.storage.code.HiddenClass.call;
import static dev.furrow.storage.code.HiddenClass.describe;
import static dev.furrow.storage.code.HiddenClass.keep;

import dev.furrow.Bundle;
import dev.furrow.archetype.BundleLayout;
import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.storage.code.BlockCode;
import dev.furrow.storage.code.HiddenClass;
import dev.furrow.storage.code.RecordCode;
import dev.furrow.storage.code.WordCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Generates the {@link Packer} and the {@link Filler}s of a bundle class. */
final class PackerCompiler {
  private static final ClassValue<Packer> CACHE =
      new ClassValue<>() {
        @Override
        protected Packer computeValue(Class<?> type) {
          // An enum constant with a body has a class of its own.
          return type.getSuperclass().isEnum()
              ? get(type.getSuperclass())
              : new PackerCompiler(BundleLayout.of(type), Packer.class).compile();
        }
      };

  /** Taking more than this apart is already too long for the JIT to inline. */
  private static final int MOST_FIELDS_PASSED = 16;

  private final BundleLayout bundle;
  private final HiddenClass packer;

  private PackerCompiler(BundleLayout bundle, Class<?> base) {
    this.bundle = bundle;
    this.packer = new HiddenClass(MethodHandles.lookup(), base, bundle.type().getSimpleName());
  }

  static Packer packerOf(Class<?> type) {
    return CACHE.get(type);
  }

  static Filler newFiller(Class<?> type) {
    PackerCompiler compiler = new PackerCompiler(BundleLayout.of(type), Filler.class);
    return (Filler) HiddenClass.create(compiler.packer.override("fill", compiler::fill).define());
  }

  private Packer compile() {
    packer.override("spawn", this::spawn).override("set", this::set).keepOutOfLine("remove");
    packer.override("rebuild", this::rebuild);
    packer.override("pack", this::pack).override("unpack", this::unpack);
    packer.override("unpackRun", this::unpackRun);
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
    WordCode.endPack(code, values.size());
  }

  private void rebuild(CodeBuilder code) {
    Iterator<Integer> values =
        readWords(code, code.parameterSlot(0), code.parameterSlot(1)).iterator();
    new RecordCode(packer, code).construct(bundle, f -> code.loadLocal(f.kind(), values.next()));
    code.checkcast(describe(Bundle.class)).areturn();
  }

  private void spawn(CodeBuilder code) {
    direct(code, "spawn", List.of(Rows.class, BundleType.class), long.class, this::spawnFields);
  }

  private void spawnFields(CodeBuilder code, List<Integer> values) {
    call(code.aload(code.parameterSlot(0)).aload(code.parameterSlot(1)), Rows.class, "append");
    int handle = keep(code, TypeKind.LONG);
    call(code.aload(code.parameterSlot(0)), Rows.class, "appended");
    storeRow(code, storesOf(code), keep(code, TypeKind.INT), values);
    code.lload(handle).lreturn();
  }

  private void set(CodeBuilder code) {
    List<Class<?>> leading = List.of(Rows.class, BundleType.class, long.class);
    direct(code, "set", leading, boolean.class, this::setFields);
  }

  private void setFields(CodeBuilder code, List<Integer> values) {
    code.aload(code.parameterSlot(0)).aload(code.parameterSlot(1)).lload(code.parameterSlot(2));
    call(code, Rows.class, "place");
    int location = keep(code, TypeKind.INT);
    code.iload(location).ifThen(Opcode.IFLT, dead -> dead.iconst_0().ireturn());
    storeRow(code, storesOf(code), location, values);
    code.iconst_1().ireturn();
  }

  /**
   * Emits a method that takes its last parameter apart, and passes the leading ones and the fields
   * to a method with the given body.
   */
  private void direct(
      CodeBuilder code,
      String name,
      List<Class<?>> leading,
      Class<?> result,
      BiConsumer<CodeBuilder, List<Integer>> body) {
    code.aload(code.parameterSlot(leading.size()));
    List<Integer> values = new RecordCode(packer, code).takeApart(bundle.type());
    if (values.size() > MOST_FIELDS_PASSED) {
      body.accept(code, values);
      return;
    }
    List<ClassDesc> parameters = new ArrayList<>();
    for (Class<?> type : leading) {
      code.loadLocal(TypeKind.from(type), code.parameterSlot(parameters.size()));
      parameters.add(describe(type));
    }
    for (int i = 0; i < values.size(); i++) {
      TypeKind kind = bundle.fields().get(i).kind();
      code.loadLocal(kind, values.get(i));
      parameters.add(kind.upperBound());
    }
    List<Integer> positions = IntStream.range(leading.size(), parameters.size()).boxed().toList();
    packer.callOutOfLine(
        code,
        name + "Fields",
        MethodTypeDesc.of(describe(result), parameters),
        callee -> body.accept(callee, positions.stream().map(callee::parameterSlot).toList()));
    code.return_(TypeKind.from(result));
  }

  private static int storesOf(CodeBuilder code) {
    code.aload(code.parameterSlot(1));
    code.getfield(describe(BundleType.class), "stores", describe(Store[].class));
    return keep(code, TypeKind.REFERENCE);
  }

  private void unpack(CodeBuilder code) {
    List<Integer> values = readWords(code, code.parameterSlot(2), code.parameterSlot(3));
    storeRow(code, code.parameterSlot(0), code.parameterSlot(1), values);
    code.return_();
  }

  private void storeRow(CodeBuilder code, int stores, int location, List<Integer> values) {
    int row = RowCode.row(code.iload(location));
    int chunk = keep(code.iload(location).loadConstant(Location.ROW_BITS).iushr(), TypeKind.INT);
    int first = 0;
    for (int i = 0; i < bundle.components().size(); i++) {
      Layout component = bundle.components().get(i);
      if (component.hasBlock()) {
        int end = first + component.fields().size();
        pushBlock(code, stores, i, chunk);
        if (values.size() > MOST_FIELDS_PASSED) {
          open(code, component).storeAll(component, row, values.subList(first, end).iterator());
        } else {
          new RowCode(code, component).store(row, values.subList(first, end));
        }
        first = end;
      }
    }
  }

  /** A bundle of many small components is as wide to the JIT as one large one. */
  private BlockCode open(CodeBuilder code, Layout component) {
    BlockCode block = BlockCode.open(code, component);
    return bundle.fields().size() > MOST_FIELDS_PASSED ? block.wide() : block;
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
   * Emits the loop of a method whose parameters start with the stores, a chunk and a range of rows.
   *
   * @param values is given the row's local, and returns those of the fields to store there
   */
  private void forEachRow(CodeBuilder code, IntFunction<List<Integer>> values) {
    List<BlockCode> blocks = new ArrayList<>();
    for (Layout component : bundle.components()) {
      pushBlock(code, code.parameterSlot(0), blocks.size(), code.parameterSlot(1));
      blocks.add(open(code, component));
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

  private static void pushBlock(CodeBuilder code, int stores, int component, int chunk) {
    call(code.aload(stores).loadConstant(component).aaload().iload(chunk), Blocks.class, "block");
  }
}
