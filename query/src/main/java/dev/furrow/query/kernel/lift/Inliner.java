package dev.furrow.query.kernel.lift;

import static java.lang.constant.ConstantDescs.INIT_NAME;

import dev.furrow.Tick;
import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.Bytecode.Declared;
import dev.furrow.query.bytecode.MethodBody;
import dev.furrow.query.bytecode.MethodRef;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Op;
import dev.furrow.query.kernel.lift.Value.Instance;
import dev.furrow.query.kernel.lift.Value.Primitive;
import dev.furrow.query.kernel.lift.Value.Shared;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries out calls for one lifting, and collects the rows that escape on the way. */
final class Inliner {
  private static final int MAX_DEPTH = 48;
  private static final int MAX_NODES = 4_000;
  private static final int MAX_STEPS = 50_000;

  private static final Set<String> OPERATIONS = Set.of("abs", "min", "max", "sqrt", "fma");

  /** Math methods that never throw, so that they can be called on any row. */
  private static final Set<String> FUNCTIONS =
      Set.of(
          "sin",
          "cos",
          "tan",
          "asin",
          "acos",
          "atan",
          "atan2",
          "sinh",
          "cosh",
          "tanh",
          "exp",
          "expm1",
          "log",
          "log10",
          "log1p",
          "pow",
          "cbrt",
          "hypot",
          "floor",
          "ceil",
          "rint",
          "round",
          "signum",
          "copySign");

  final Graph graph;
  final SharedReads shared;
  final Values values;
  final Arithmetic arithmetic;
  private final Bytecode bytecode;
  private final Map<MethodBody, Exits> exits = new HashMap<>();
  private Node escape;
  private @Nullable Obstacle firstEscape;
  private int depth;
  private int steps;

  Inliner(Graph graph, Bytecode bytecode) {
    this.graph = graph;
    this.bytecode = bytecode;
    this.shared = new SharedReads(graph);
    this.values = new Values(graph, shared);
    this.arithmetic = new Arithmetic(graph);
    this.escape = graph.mask(false);
  }

  /** Returns the mask of all the rows that escape. */
  Node escape() {
    return escape;
  }

  /** Returns why no row gets through, for when that is so. */
  Obstacle everyRowEscapes() {
    return firstEscape != null
        ? firstEscape
        : new Obstacle("it always throws, uses Commands or sends an event");
  }

  void escape(Path path) {
    escape = graph.or(escape, path.rows(graph));
  }

  void escape(Path path, Obstacle cause) {
    escape(path);
    if (firstEscape == null) {
      firstEscape = cause;
    }
  }

  void countStep() {
    if (++steps > MAX_STEPS || graph.size() > MAX_NODES) {
      throw new Obstacle("it is too long, or has a loop that cannot be unrolled");
    }
  }

  Exits exits(MethodBody method) {
    return exits.computeIfAbsent(method, Exits::new);
  }

  /** Returns the result of a call, or null if every row that makes it escapes. */
  @Nullable Value call(MethodRef target, List<Value> arguments, Path path) {
    Declared method = bytecode.resolve(target.owner(), target.name(), target.type());
    return switch (target.dispatch()) {
      case STATIC, DIRECT -> enter(method, arguments, path);
      case VIRTUAL -> enter(select(method, arguments.getFirst()), arguments, path);
      case NEW -> {
        List<Value> withReceiver = new ArrayList<>(arguments);
        withReceiver.addFirst(instantiate(target.owner()));
        yield enter(method, withReceiver, path) == null ? null : withReceiver.getFirst();
      }
    };
  }

  static Instance instantiate(Class<?> type) {
    if (!type.isRecord()) {
      throw new Obstacle("it calls " + Bytecode.displayName(type, INIT_NAME));
    }
    return new Instance(type);
  }

  private Declared select(Declared method, Value receiver) {
    Class<?> type = Values.typeOf(receiver);
    if (receiver instanceof Shared object) {
      shared.requirePresent(object);
    }
    boolean exact = Bytecode.isFinal(type) || (receiver instanceof Shared s && s.exact());
    if (type == void.class || !(exact || method.isFinal())) {
      throw new Obstacle("it calls " + method.displayName());
    }
    return bytecode.select(method, type);
  }

  private @Nullable Value enter(Declared method, List<Value> arguments, Path path) {
    Value known = builtIn(method, arguments, path);
    if (known != null) {
      return known;
    }
    if (depth == MAX_DEPTH) {
      throw new Obstacle("it calls " + method.displayName() + " recursively");
    }
    depth++;
    try {
      return new Interpreter(this, bytecode.body(method)).run(arguments, path);
    } finally {
      depth--;
    }
  }

  private @Nullable Value builtIn(Declared method, List<Value> arguments, Path path) {
    Class<?> owner = method.owner();
    String name = method.name();
    if (owner == Enum.class && name.equals("ordinal")) {
      return new Primitive(values.ordinal(arguments.getFirst()));
    }
    if (owner == Record.class && name.equals(INIT_NAME)) {
      return Value.Unknown.UNSET;
    }
    boolean unboxes = MethodType.methodType(owner).hasWrappers() && name.endsWith("Value");
    if ((owner == Tick.class || unboxes)
        && !arguments.isEmpty()
        && arguments.getFirst() instanceof Shared object) {
      return shared.call(owner, name, Bytecode.load(method.type(), owner), false, object.node());
    }
    boolean isMath = owner == Math.class || owner == StrictMath.class;
    if (!isMath || !(OPERATIONS.contains(name) || FUNCTIONS.contains(name))) {
      return null;
    }
    Node[] inputs = arguments.stream().map(Value::number).toArray(Node[]::new);
    if (OPERATIONS.contains(name)) {
      return new Primitive(graph.math(Op.valueOf(name.toUpperCase(Locale.ROOT)), inputs));
    }
    MethodType type = Bytecode.load(method.type(), owner);
    Value result = shared.call(owner, name, type, true, inputs);
    if (result.number().varies() && path.tests().stream().anyMatch(Node::varies)) {
      // A loop would make this slow call on the rows that skip it, too.
      throw new Obstacle("it calls " + method.displayName());
    }
    return result;
  }
}
