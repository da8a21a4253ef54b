package dev.furrow.query.kernel.lift;

import static java.lang.constant.ConstantDescs.INIT_NAME;

import dev.furrow.Lookup;
import dev.furrow.archetype.RecordType;
import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.Bytecode.Declared;
import dev.furrow.query.bytecode.MethodBody;
import dev.furrow.query.bytecode.MethodRef;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Op;
import dev.furrow.query.kernel.lift.Value.EnumConstant;
import dev.furrow.query.kernel.lift.Value.Instance;
import dev.furrow.query.kernel.lift.Value.Shared;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Carries out calls for one lifting. */
final class Inliner {
  private static final int MAX_DEPTH = 48;
  private static final int MAX_NODES = 6_000;
  private static final int MAX_STEPS = 60_000;

  final Graph graph;
  final Escapes escapes;
  final SharedReads shared;
  final Values values;
  final ArrayValues arrays;
  final Arithmetic arithmetic;
  final BuiltIns builtIns;

  /** How often to go round a loop, or into a recursion, whose end differs between rows. */
  final int turns;

  private final Gathers gathers;
  private final Lists lists = new Lists(this);
  private final Bytecode bytecode;
  private final Map<MethodBody, Exits> exits = new HashMap<>();

  /** The calls in progress, and the paths that they began on. */
  private final List<Map.Entry<Declared, Path>> calls = new ArrayList<>();

  private int steps;

  Inliner(Graph graph, Bytecode bytecode, int turns) {
    this.turns = turns;
    this.graph = graph;
    this.bytecode = bytecode;
    this.escapes = new Escapes(graph);
    this.shared = new SharedReads(graph, escapes);
    this.values = new Values(graph, shared);
    this.arrays = new ArrayValues(graph, values, shared, escapes);
    this.arithmetic = new Arithmetic(graph);
    this.builtIns = new BuiltIns(this);
    this.gathers = new Gathers(this);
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
    Value ofList = lists.call(method, arguments, path);
    if (ofList != null) {
      return ofList;
    }
    return switch (target.dispatch()) {
      case STATIC, DIRECT -> enter(method, arguments, path);
      case VIRTUAL -> dispatch(method, arguments, path);
      case NEW -> {
        List<Value> withReceiver = new ArrayList<>(arguments);
        withReceiver.addFirst(instantiate(target.owner(), path));
        yield enter(method, withReceiver, path) == null ? null : withReceiver.getFirst();
      }
    };
  }

  /**
   * Builds a stored value as the called loop does: through its constructor, which may check or
   * change it. Returns null if every row escapes.
   */
  @Nullable Value build(Class<?> type, Iterator<Value> fields, Path path) {
    if (!type.isRecord()) {
      return type.isEnum() ? new EnumConstant(type, fields.next().number()) : fields.next();
    }
    List<Value> members = new ArrayList<>();
    for (RecordType.Member member : RecordType.of(type).members()) {
      Value value = build(member.type(), fields, path);
      if (value == null) {
        return null;
      }
      members.add(value);
    }
    return call(MethodRef.constructorOf(type), members, path);
  }

  static Instance instantiate(Class<?> type, Path path) {
    if (!type.isRecord() && (type.getSuperclass() != Object.class || Bytecode.isJdk(type))) {
      throw new Obstacle("it calls " + Bytecode.displayName(type, INIT_NAME));
    }
    return new Instance(type, path);
  }

  private @Nullable Value dispatch(Declared method, List<Value> arguments, Path path) {
    Value receiver = arguments.getFirst();
    if (receiver instanceof Value.Handle(MethodLifter handle)) {
      return handle.call(method, arguments, path);
    }
    if (receiver instanceof Value.Finder lookup && method.owner() == Lookup.class) {
      return method.model().code().isPresent()
          ? enter(method, arguments, path)
          : gathers.call(lookup, method.name(), arguments.getLast(), path);
    }
    Class<?> type = Values.typeOf(receiver);
    if (receiver instanceof Shared object) {
      shared.requirePresent(object);
    }
    boolean exact =
        Bytecode.isFinal(type)
            || receiver instanceof Instance
            || (receiver instanceof Shared s && s.exact());
    if (type != void.class && (exact || method.isFinal())) {
      return enter(bytecode.select(method, type), arguments, path);
    }
    if (type.isEnum()) {
      return dispatchOnConstants(method, arguments, path);
    }
    throw new Obstacle("it calls " + method.displayName());
  }

  /** For an enum whose constants have bodies. */
  private @Nullable Value dispatchOnConstants(Declared method, List<Value> arguments, Path path) {
    Class<?> type = Values.typeOf(arguments.getFirst());
    Node ordinal = values.ordinal(arguments.getFirst());
    Object[] constants = SharedReads.constantsOf(type);
    Value result = null;
    for (int i = 0; i < constants.length; i++) {
      Node rows = graph.compare(Op.EQ, ordinal, graph.constant(i));
      List<Value> passed = new ArrayList<>(arguments);
      passed.set(0, new EnumConstant(type, graph.constant(i)));
      Value own =
          Graph.isFalse(rows)
              ? null
              : enter(bytecode.select(method, constants[i].getClass()), passed, path.then(rows));
      shared.on(path);
      result = own == null ? result : result == null ? own : values.select(rows, own, result);
    }
    return result;
  }

  private @Nullable Value enter(Declared method, List<Value> arguments, Path path) {
    Value known = builtIns.call(method, arguments, path);
    if (known != null) {
      return known;
    }
    if (calls.stream()
            .filter(outer -> outer.getKey().equals(method) && !outer.getValue().equals(path))
            .count()
        >= turns) {
      escapes.cutShort(
          path, "it calls " + method.displayName() + " recursively (" + graph.source() + ")");
      return null;
    }
    if (calls.size() == MAX_DEPTH) {
      throw new Obstacle("it calls " + method.displayName() + " recursively");
    }
    calls.add(Map.entry(method, path));
    try {
      return new Interpreter(this, bytecode.body(method)).run(arguments, path);
    } finally {
      calls.removeLast();
    }
  }
}
