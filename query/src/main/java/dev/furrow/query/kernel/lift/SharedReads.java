package dev.furrow.query.kernel.lift;

import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.kernel.graph.Callee;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Op;
import dev.furrow.query.kernel.graph.Type;
import dev.furrow.query.kernel.lift.Value.EnumConstant;
import dev.furrow.query.kernel.lift.Value.Primitive;
import dev.furrow.query.kernel.lift.Value.Shared;
import dev.furrow.storage.LookupView;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads from objects that the function did not make. No system that could change them runs beside a
 * pure one, so a read that is the same for every row is made once, before the loop. If that fails,
 * whether or not a row would have reached it, the user's method is called on every row instead. A
 * read that differs between rows never fails: a row for which it would escapes.
 */
final class SharedReads {
  private final Graph graph;
  private final Escapes escapes;
  private final Callees callees = new Callees();
  private final Set<Node> mayThrow = new LinkedHashSet<>();

  /** Of the arrays in static final fields. */
  private final Map<Node, Integer> lengths = new HashMap<>();

  private final Map<Node, List<Integer>> switchMaps = new HashMap<>();

  private final Set<Node> nullableArguments = new HashSet<>();

  private Path path = Path.EVERY_ROW;

  SharedReads(Graph graph, Escapes escapes) {
    this.graph = graph;
    this.escapes = escapes;
  }

  /** Says which rows make the reads that follow. */
  void on(Path path) {
    this.path = path;
  }

  /** Returns the reads that must be tried even if nothing uses their values. */
  List<Node> mayThrow() {
    return List.copyOf(mayThrow);
  }

  /**
   * Returns an object that the function is given.
   *
   * @param declared the type that the function takes it as, which may be a primitive
   */
  Value argument(int index, Class<?> declared, Class<?> actual, boolean exact) {
    Node node = argument(index);
    return declared.isPrimitive() ? cast(node, declared) : new Shared(node, actual, exact);
  }

  Node argument(int index) {
    return graph.node(Op.ARGUMENT, Type.REFERENCE, List.of(), index);
  }

  /** Other arguments are never null, and are not checked. */
  Shared nullableArgument(int index, Class<?> type) {
    nullableArguments.add(argument(index));
    return new Shared(argument(index), type, Bytecode.isFinal(type));
  }

  Shared constant(Object constant) {
    return new Shared(
        graph.call(graph.mask(true), callees.constant(constant), List.of()),
        constant.getClass(),
        true);
  }

  Value staticField(Class<?> owner, String name, Class<?> type) {
    Object[] constants = owner == type && type.isEnum() ? constantsOf(type) : new Object[0];
    for (int ordinal = 0; ordinal < constants.length; ordinal++) {
      if (((Enum<?>) constants[ordinal]).name().equals(name)) {
        return new EnumConstant(type, graph.constant(ordinal));
      }
    }
    Callee field = callees.staticField(owner, name, type);
    // These can bound a loop.
    Object known = type == int.class || type.isArray() ? Callees.finalValue(field) : null;
    if (known instanceof Integer number) {
      return new Primitive(graph.constant(number));
    }
    Value value = read(field);
    if (known != null && value instanceof Shared array) {
      lengths.put(array.node(), Array.getLength(known));
      if (known instanceof int[] cases && name.startsWith("$SwitchMap$")) {
        switchMaps.put(array.node(), Arrays.stream(cases).boxed().toList());
      }
    }
    return value;
  }

  /** Returns the cases by ordinal, if this is the table that javac made for a switch on an enum. */
  @Nullable List<Integer> switchMap(Shared array) {
    return switchMaps.get(array.node());
  }

  Value field(Shared object, Class<?> owner, String name, Class<?> type) {
    return readFrom(object, callees.field(owner, name, type));
  }

  /** The caller answers for the rows whose index is out of bounds, if it differs between them. */
  Value element(Shared array, Node index) {
    Callee element = callees.element(array.type());
    return read(
        array.node().varies() || index.varies() ? callees.lenient(element) : element,
        array.node(),
        index);
  }

  Node length(Shared array) {
    Integer known = lengths.get(array.node());
    return known != null
        ? graph.constant(known)
        : readFrom(array, callees.length(array.type())).number();
  }

  Value cast(Node object, Class<?> type) {
    if (object.varies()) {
      throw new Obstacle("it casts an object that differs between entities");
    }
    return read(callees.cast(type), object);
  }

  /** Calls a public method that has no parameter and no side effect. */
  Value call(Shared object, Class<?> owner, String name, MethodType type) {
    return readFrom(object, callees.method(owner, name, type));
  }

  /**
   * Calls an add-on's method that has no side effect, on a receiver and arguments that all rows
   * share.
   */
  Value call(Class<?> owner, String name, MethodType type, List<Node> inputs) {
    return read(callees.ofAddOn(owner, name, type), inputs.toArray(new Node[0]));
  }

  /** Calls a slow function that never throws, on the rows that reach it. */
  Value function(Class<?> owner, String name, MethodType type, Node... arguments) {
    Node rows = Stream.of(arguments).anyMatch(Node::varies) ? path.rows(graph) : graph.mask(true);
    return new Primitive(graph.call(rows, callees.function(owner, name, type), List.of(arguments)));
  }

  Node locate(Node lookup, Node handle) {
    return graph.call(
        graph.mask(true),
        callees.method(LookupView.class, "locate", MethodType.methodType(int.class, long.class)),
        List.of(lookup, handle));
  }

  Node blockAt(Node lookup, Node location) {
    return graph.call(
        graph.mask(true),
        callees.method(
            LookupView.class,
            "blockOrZeros",
            MethodType.methodType(MemorySegment.class, int.class)),
        List.of(lookup, location));
  }

  Node isNull(Shared object) {
    MethodType type = MethodType.methodType(boolean.class, Object.class);
    return graph.isNonZero(
        read(callees.function(Objects.class, "isNull", type), object.node()).number());
  }

  /** Makes the loop depend on an object's not being null. */
  void requirePresent(Shared object) {
    if (object.node().varies()) {
      escapes.where(path, isNull(object));
    } else if (object.node().op() != Op.ARGUMENT || nullableArguments.contains(object.node())) {
      var _ = call(object, Object.class, "getClass", MethodType.methodType(Class.class));
    }
  }

  Node ordinal(Shared constant) {
    return call(constant, Enum.class, "ordinal", MethodType.methodType(int.class)).number();
  }

  static Object[] constantsOf(Class<?> type) {
    try {
      return type.getEnumConstants();
    } catch (Error _) {
      throw new Obstacle("it uses " + type.getSimpleName() + ", whose initialiser fails");
    }
  }

  private Value readFrom(Shared object, Callee callee) {
    if (!object.node().varies()) {
      return read(callee, object.node());
    }
    requirePresent(object);
    return read(callees.lenient(callee), object.node());
  }

  /**
   * An object that was read in one arm of a branch is null outside it, where the arms are joined.
   */
  private Node wasRead(Node object) {
    return switch (object.op()) {
      case CALL_IF -> object.input(0);
      case SELECT ->
          graph.select(object.input(0), wasRead(object.input(1)), wasRead(object.input(2)));
      default -> graph.mask(true);
    };
  }

  private Value read(Callee callee, Node... inputs) {
    boolean varies = Stream.of(inputs).anyMatch(Node::varies);
    Node condition = varies ? graph.mask(true) : path.anyRows(graph);
    if (!varies && inputs.length > 0) {
      condition = graph.and(condition, wasRead(inputs[0]));
    }
    Node node = graph.call(condition, callee, List.of(inputs));
    if (!varies) {
      mayThrow.add(node);
    }
    Class<?> type = callee.handle().type().returnType();
    return type.isPrimitive()
        ? new Primitive(node)
        : new Shared(node, type, Bytecode.isFinal(type));
  }
}
