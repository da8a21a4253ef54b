package dev.furrow.query.kernel.lift;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.INIT_NAME;

import dev.furrow.Tick;
import dev.furrow.archetype.RecordType;
import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.Bytecode.Declared;
import dev.furrow.query.bytecode.KotlinCode;
import dev.furrow.query.bytecode.MethodRef;
import dev.furrow.query.bytecode.Output;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Op;
import dev.furrow.query.kernel.graph.Type;
import dev.furrow.query.kernel.lift.Value.Boxed;
import dev.furrow.query.kernel.lift.Value.EnumConstant;
import dev.furrow.query.kernel.lift.Value.Primitive;
import dev.furrow.query.kernel.lift.Value.Shared;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The methods that become nodes without their bytecode being read. */
final class BuiltIns {
  private static final Set<String> OPERATIONS =
      Set.of("abs", "min", "max", "sqrt", "fma", "floor", "rint");

  /** Math methods that have no exact vector form, and never throw. */
  private static final Set<String> FUNCTIONS =
      Set.of(
          "sin cos tan asin acos atan atan2 sinh cosh tanh exp expm1 log log10 log1p pow cbrt hypot IEEEremainder"
              .split(" "));

  private static final Set<String> REINTERPRETATIONS =
      Set.of("floatToRawIntBits", "intBitsToFloat", "doubleToRawLongBits", "longBitsToDouble");

  private final Inliner inliner;
  private final Graph graph;
  private final Values values;
  private final SharedReads shared;

  BuiltIns(Inliner inliner) {
    this.inliner = inliner;
    this.graph = inliner.graph;
    this.values = inliner.values;
    this.shared = inliner.shared;
  }

  static boolean isRecordEquals(InvokeDynamicInstruction call) {
    return call.name().equalsString("equals")
        && call.bootstrapMethod().owner().displayName().equals("ObjectMethods");
  }

  /** Returns a call's result, or null if the method must be read. */
  @Nullable Value call(Declared method, List<Value> arguments, Path path) {
    Class<?> owner = method.owner();
    String name = method.name();
    MethodType type = Bytecode.load(method.type(), owner);
    if (owner == Math.class || owner == StrictMath.class) {
      return math(owner, name, type, arguments.stream().map(Value::number).toArray(Node[]::new));
    }
    if (KotlinCode.isNullCheck(method)) {
      switch (arguments.getFirst()) {
        case Value.Finder _, Value.Handle _ -> {}
        case Shared object -> shared.requirePresent(object);
        case Value other -> inliner.escapes.where(path, values.isNull(other));
      }
      return Value.Unknown.UNSET;
    }
    if (Output.isBox(owner)) {
      return ofBox(owner, name, type, arguments, path);
    }
    if (owner == Tick.class
        && type.parameterCount() == 0
        && arguments.getFirst() instanceof Shared tick) {
      return shared.call(tick, owner, name, type);
    }
    if (owner == Enum.class && name.equals("ordinal")) {
      return new Primitive(values.ordinal(arguments.getFirst()));
    }
    if (owner == Enum.class && name.equals("compareTo")) {
      Value other = values.cast(arguments.getLast(), Values.typeOf(arguments.getFirst()));
      return new Primitive(
          graph.math(Op.SUB, values.ordinal(arguments.getFirst()), values.ordinal(other)));
    }
    if (owner.isEnum() && name.equals("values") && arguments.isEmpty()) {
      List<Value> constants =
          IntStream.range(0, SharedReads.constantsOf(owner).length)
              .<Value>mapToObj(i -> new EnumConstant(owner, graph.constant(i)))
              .toList();
      return new Value.LocalArray(constants, owner, path);
    }
    return (owner == Record.class || owner == Object.class) && name.equals(INIT_NAME)
        ? Value.Unknown.UNSET
        : null;
  }

  /** Compares as the {@code equals} that javac makes. Returns null if every row escapes. */
  @Nullable Value recordsEqual(Value record, Value other, Path path) {
    Class<?> type = Values.typeOf(record);
    if (Graph.isFalse(values.isInstance(other, type))) {
      return new Primitive(graph.constant(0));
    }
    if (!RecordType.canTakeApart(type)) {
      throw record.misuse();
    }
    if (other instanceof Shared object) {
      shared.requirePresent(object);
    }
    MethodTypeDesc equals = MethodTypeDesc.of(CD_boolean, CD_Object);
    Node equal = graph.mask(true);
    for (RecordType.Member member : RecordType.of(type).members()) {
      shared.on(path);
      Value a = values.field(record, type, member.name(), member.type());
      Value b = values.field(other, type, member.name(), member.type());
      if (member.type().isPrimitive()) {
        equal = graph.and(equal, graph.not(graph.differ(a.number(), b.number())));
      } else {
        Value same =
            inliner.call(
                new MethodRef(MethodRef.Dispatch.VIRTUAL, member.type(), "equals", equals),
                List.of(a, b),
                path);
        if (same == null) {
          return null;
        }
        equal = graph.and(equal, graph.isNonZero(same.number()));
      }
    }
    return new Primitive(graph.toInt(equal));
  }

  /** Returns a box or a primitive as a number of some type. */
  Node unbox(Value value, Type to) {
    if (value instanceof Shared box && Output.isBox(box.type())) {
      Class<?> primitive = MethodType.methodType(box.type()).unwrap().returnType();
      value =
          shared.call(
              box, box.type(), primitive.getName() + "Value", MethodType.methodType(primitive));
    }
    return graph.convert(value instanceof Boxed boxed ? boxed.node() : value.number(), to);
  }

  private @Nullable Value math(Class<?> owner, String name, MethodType type, Node[] inputs) {
    if (OPERATIONS.contains(name)) {
      return new Primitive(graph.math(Op.valueOf(name.toUpperCase(Locale.ROOT)), inputs));
    }
    if (name.equals("ceil")) {
      return new Primitive(graph.math(Op.NEG, graph.math(Op.FLOOR, graph.math(Op.NEG, inputs[0]))));
    }
    if (name.equals("pow") && inputs[1] == graph.constant(2.0)) {
      // The interpreter, the JIT and StrictMath all square by multiplying.
      return new Primitive(graph.math(Op.MUL, inputs[0], inputs[0]));
    }
    return FUNCTIONS.contains(name) ? shared.function(owner, name, type, inputs) : null;
  }

  private @Nullable Value ofBox(
      Class<?> owner, String name, MethodType type, List<Value> arguments, Path path) {
    TypeKind result = TypeKind.from(type.returnType());
    if (name.equals("valueOf") && arguments.getFirst() instanceof Primitive(Node node)) {
      return new Boxed(owner, node);
    }
    if (name.endsWith("Value") && type.parameterCount() == 0) {
      Node number = unbox(arguments.getFirst(), Type.of(result));
      return new Primitive(
          result == TypeKind.BYTE || result == TypeKind.SHORT
              ? inliner.arithmetic.convert(number, result)
              : number);
    }
    if (!REINTERPRETATIONS.contains(name)) {
      return null;
    }
    Node input = arguments.getFirst().number();
    if (!input.type().isIntegral()) {
      // A loop's NaN may have other bits than the method's.
      inliner.escapes.where(path, graph.not(graph.compare(Op.EQ, input, input)));
    }
    return new Primitive(graph.reinterpret(input, Type.of(result)));
  }
}
