package dev.furrow.query.kernel;

import static dev.furrow.storage.code.HiddenClass.describe;
import static dev.furrow.storage.code.HiddenClass.keep;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.util.Objects.requireNonNull;

import dev.furrow.archetype.Field;
import dev.furrow.query.kernel.graph.Lanes;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Op;
import dev.furrow.query.kernel.graph.Program;
import dev.furrow.query.kernel.graph.Type;
import dev.furrow.storage.code.BlockCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Emits nodes as calls to the Vector API. They are direct, since the JIT boxes vectors that pass
 * through helpers. Every type has the same number of lanes, which the widest decides.
 */
final class VectorCode implements NodeCode {
  private static final ClassDesc VECTOR = api("Vector");
  private static final ClassDesc MASK = api("VectorMask");
  private static final ClassDesc SPECIES = api("VectorSpecies");
  private static final ClassDesc OPERATORS = api("VectorOperators");
  private static final ClassDesc SEGMENT = describe(MemorySegment.class);
  private static final ClassDesc ORDER = describe(ByteOrder.class);
  private static final ClassDesc INTS = api("IntVector");
  private static final int SHORTEST_VECTOR_BYTES = 8;

  private final CodeBuilder code;
  private final int lanes;

  /** The whole-number type whose vectors are of full size. */
  private final Type widest;

  private final Map<Node, Integer> locals = new HashMap<>();

  /** A mask belongs to the type that was compared, and is cast for use with another. */
  private final Map<Node, Type> maskTypes = new HashMap<>();

  VectorCode(CodeBuilder code, Program program, int vectorBits) {
    this.code = code;
    this.widest = program.isWide() ? Type.LONG : Type.INT;
    this.lanes = Lanes.of(program, vectorBits).count();
  }

  @Override
  public int lanes() {
    return lanes;
  }

  @Override
  public void defineUniform(Node node) {
    broadcast(node.type());
    define(node);
  }

  /** Tests a bit in each lane, since not every CPU can make a mask straight from bits. */
  @Override
  public void defineMask(Node node) {
    ClassDesc vector = vector(widest);
    ClassDesc scalar = widest.kind().upperBound();
    code.conversion(TypeKind.LONG, widest.kind());
    broadcast(widest);
    pushOperator("LSHR", "Binary");
    pushSpecies(widest).invokestatic(vector, "zero", MethodTypeDesc.of(vector, SPECIES));
    code.iconst_1().invokevirtual(vector, "addIndex", MethodTypeDesc.of(vector, CD_int));
    code.invokevirtual(
        vector, "lanewise", MethodTypeDesc.of(vector, OPERATORS.nested("Binary"), VECTOR));
    code.iconst_1().conversion(TypeKind.INT, widest.kind());
    code.invokevirtual(vector, "and", MethodTypeDesc.of(vector, scalar));
    code.iconst_1().conversion(TypeKind.INT, widest.kind());
    code.invokevirtual(vector, "eq", MethodTypeDesc.of(MASK, scalar));
    maskTypes.put(node, widest);
    define(node);
  }

  private void broadcast(Type type) {
    int scalar = keep(code, type.kind());
    pushSpecies(type).loadLocal(type.kind(), scalar);
    code.invokestatic(
        vector(type),
        "broadcast",
        MethodTypeDesc.of(vector(type), SPECIES, type.kind().upperBound()));
  }

  @Override
  public void load(Node node, BlockCode block, Field field, int row) {
    if (isPacked(field)) {
      loadPacked(block, field, row);
      define(node);
      return;
    }
    ClassDesc vector = vector(storedAs(field));
    pushSpecies(storedAs(field));
    pushPlace(block, field, row);
    code.invokestatic(
        vector, "fromMemorySegment", MethodTypeDesc.of(vector, SPECIES, SEGMENT, CD_long, ORDER));
    convert(storedAs(field), node.type().kind());
    if (field.kind() == TypeKind.CHAR) {
      code.loadConstant(0xFFFF)
          .invokevirtual(vector(Type.INT), "and", MethodTypeDesc.of(vector(Type.INT), CD_int));
    }
    define(node);
  }

  @Override
  public void store(Node node, BlockCode block, Field field, int row) {
    if (isPacked(field)) {
      block.storeAs(packedKind(field), field, row, () -> pack(node, field));
      return;
    }
    push(node);
    convert(node.type().kind(), storedAs(field));
    pushPlace(block, field, row);
    code.invokevirtual(
        vector(storedAs(field)),
        "intoMemorySegment",
        MethodTypeDesc.of(CD_void, SEGMENT, CD_long, ORDER));
  }

  /** Beside doubles, a byte's lanes are shorter than any vector, and travel in one number. */
  private boolean isPacked(Field field) {
    return field.width() * lanes < SHORTEST_VECTOR_BYTES;
  }

  private TypeKind packedKind(Field field) {
    return field.width() * lanes == Integer.BYTES ? TypeKind.INT : TypeKind.SHORT;
  }

  private void loadPacked(BlockCode block, Field field, int row) {
    int spare = Integer.SIZE - field.width() * Byte.SIZE;
    block.loadAs(packedKind(field), field, row);
    broadcast(Type.INT);
    shiftEachLane("LSHR", field);
    withScalar("LSHL", spare);
    withScalar(field.kind() == TypeKind.CHAR ? "LSHR" : "ASHR", spare);
  }

  private void pack(Node node, Field field) {
    push(node).loadConstant((1 << (field.width() * Byte.SIZE)) - 1);
    code.invokevirtual(INTS, "and", MethodTypeDesc.of(INTS, CD_int));
    shiftEachLane("LSHL", field);
    ClassDesc or = pushOperator("OR", "Associative");
    code.invokevirtual(INTS, "reduceLanes", MethodTypeDesc.of(CD_int, or));
    code.conversion(TypeKind.INT, packedKind(field));
  }

  /** Shifts each lane by its value's place in the packed number. */
  private void shiftEachLane(String operator, Field field) {
    int bits = field.width() * Byte.SIZE;
    ClassDesc binary = pushOperator(operator, "Binary");
    pushSpecies(Type.INT).invokestatic(INTS, "zero", MethodTypeDesc.of(INTS, SPECIES));
    code.iconst_1().invokevirtual(INTS, "addIndex", MethodTypeDesc.of(INTS, CD_int));
    withScalar("LSHL", Integer.numberOfTrailingZeros(bits));
    if (ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN) {
      code.invokevirtual(INTS, "neg", MethodTypeDesc.of(INTS)).loadConstant(bits * (lanes - 1));
      code.invokevirtual(INTS, "add", MethodTypeDesc.of(INTS, CD_int));
    }
    code.invokevirtual(INTS, "lanewise", MethodTypeDesc.of(INTS, binary, VECTOR));
  }

  private void withScalar(String operator, int operand) {
    ClassDesc binary = pushOperator(operator, "Binary");
    code.loadConstant(operand)
        .invokevirtual(INTS, "lanewise", MethodTypeDesc.of(INTS, binary, CD_int));
  }

  @Override
  public void pushBits(Node mask) {
    push(mask).invokevirtual(MASK, "toLong", MethodTypeDesc.of(CD_long));
  }

  @Override
  public void compute(Node node) {
    if (node.type() == Type.MASK) {
      computeMask(node);
    } else if (node.op() == Op.SELECT) {
      push(node.input(2));
      push(node.input(1));
      pushMask(node.input(0), node.type());
      ClassDesc vector = vector(node.type());
      code.invokevirtual(vector, "blend", MethodTypeDesc.of(vector, VECTOR, MASK));
    } else if (node.op() == Op.BITS) {
      // Not reinterpretAsInts(): it looks up a species, which the JIT cannot always fold.
      push(node.input(0));
      pushSpecies(node.type()).iconst_0();
      code.invokevirtual(VECTOR, "reinterpretShape", MethodTypeDesc.of(VECTOR, SPECIES, CD_int));
      code.checkcast(vector(node.type()));
    } else if (node.op() == Op.CONVERT) {
      push(node.input(0));
      convert(node.input(0).type().kind(), node.type().kind());
    } else {
      lanewise(node);
    }
    define(node);
  }

  private void computeMask(Node node) {
    Node first = node.input(0);
    Type type = first.type() == Type.MASK ? requireNonNull(maskTypes.get(first)) : first.type();
    maskTypes.put(node, type);
    push(first);
    switch (node.op()) {
      case NOT -> code.invokevirtual(MASK, "not", MethodTypeDesc.of(MASK));
      case AND, OR -> {
        pushMask(node.input(1), type);
        code.invokevirtual(MASK, node.op() == Op.AND ? "and" : "or", MethodTypeDesc.of(MASK, MASK));
      }
      default -> {
        ClassDesc comparison = pushOperator(node.op().name(), "Comparison");
        push(node.input(1));
        code.invokevirtual(vector(type), "compare", MethodTypeDesc.of(MASK, comparison, VECTOR));
      }
    }
  }

  /** Converts the vector on the stack. */
  private void convert(TypeKind from, TypeKind to) {
    if (from == to) {
      return;
    }
    ClassDesc conversion =
        pushOperator(from.name().charAt(0) + "2" + to.name().charAt(0), "Conversion");
    pushSpecies(to).iconst_0();
    code.invokevirtual(
        VECTOR, "convertShape", MethodTypeDesc.of(VECTOR, conversion, SPECIES, CD_int));
    code.checkcast(vector(to));
  }

  private void lanewise(Node node) {
    int operands = node.inputs().size();
    String arity = List.of("Unary", "Binary", "Ternary").get(operands - 1);
    push(node.input(0));
    switch (node.op()) {
      case ADD, MUL, MIN, MAX, AND, OR, XOR -> pushOperator(node.op().name(), "Associative");
      case SHL -> pushOperator("LSHL", arity);
      case SHR -> pushOperator("ASHR", arity);
      case USHR -> pushOperator("LSHR", arity);
      default -> pushOperator(node.op().name(), arity);
    }
    node.inputs().subList(1, operands).forEach(this::push);
    List<ClassDesc> parameters = new ArrayList<>(Collections.nCopies(operands - 1, VECTOR));
    parameters.addFirst(OPERATORS.nested(arity));
    ClassDesc vector = vector(node.type());
    code.invokevirtual(vector, "lanewise", MethodTypeDesc.of(vector, parameters));
  }

  private ClassDesc pushOperator(String name, String kind) {
    code.getstatic(OPERATORS, name, OPERATORS.nested(kind));
    return OPERATORS.nested(kind);
  }

  private void pushMask(Node mask, Type type) {
    push(mask);
    if (maskTypes.get(mask) != type) {
      pushSpecies(type).invokevirtual(MASK, "cast", MethodTypeDesc.of(MASK, SPECIES));
    }
  }

  private void pushPlace(BlockCode block, Field field, int row) {
    code.aload(block.segment());
    block.offset(field, row);
    code.getstatic(ORDER, ByteOrder.nativeOrder().toString(), ORDER);
  }

  private CodeBuilder pushSpecies(Type type) {
    return pushSpecies(type.kind());
  }

  private CodeBuilder pushSpecies(TypeKind kind) {
    return code.getstatic(
        vector(kind), "SPECIES_" + lanes * Field.widthOf(kind) * Byte.SIZE, SPECIES);
  }

  private CodeBuilder push(Node node) {
    return code.aload(requireNonNull(locals.get(node)));
  }

  private void define(Node node) {
    locals.put(node, keep(code, TypeKind.REFERENCE));
  }

  private static TypeKind storedAs(Field field) {
    return switch (field.kind()) {
      case BOOLEAN -> TypeKind.BYTE;
      case CHAR -> TypeKind.SHORT;
      default -> field.kind();
    };
  }

  private static ClassDesc vector(Type type) {
    return vector(type.kind());
  }

  private static ClassDesc vector(TypeKind kind) {
    return api(title(kind) + "Vector");
  }

  private static String title(TypeKind kind) {
    return kind.name().charAt(0) + kind.name().substring(1).toLowerCase(Locale.ROOT);
  }

  private static ClassDesc api(String name) {
    return ClassDesc.of(Jvm.VECTOR_MODULE, name);
  }
}
