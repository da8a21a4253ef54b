package dev.furrow.query.kernel.lift;

import static java.util.Objects.requireNonNull;

import dev.furrow.Rng;
import dev.furrow.archetype.Layout;
import dev.furrow.archetype.RecordType;
import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.MethodRef;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.bytecode.Output;
import dev.furrow.query.bytecode.Parameter;
import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.bytecode.Slot;
import dev.furrow.query.kernel.graph.ColumnRef;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Op;
import dev.furrow.query.kernel.graph.Program;
import dev.furrow.query.kernel.lift.Value.Instance;
import dev.furrow.query.kernel.lift.Value.Primitive;
import dev.furrow.query.kernel.lift.Value.Shared;
import dev.furrow.storage.code.HiddenClass;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The pass from a function to a program: columns to parameters, and the result to columns. */
public final class Lifter {
  /**
   * A lifted function.
   *
   * @param checks reads of shared objects, which must not throw for the program to be right
   * @param cutShort whether more turns would let fewer rows escape
   * @param unbounded why no number of them is sure to be enough, or null
   */
  public record Lifted(
      Program program, List<Node> checks, boolean cutShort, @Nullable String unbounded) {}

  private final RowFunction function;
  private final Graph graph;
  private final Inliner inliner;
  private final SequencedMap<ColumnRef, Node> stores = new LinkedHashMap<>();

  private Lifter(RowFunction function, Graph graph, Bytecode bytecode, int turns) {
    this.function = function;
    this.graph = graph;
    this.inliner = new Inliner(graph, bytecode, turns);
  }

  /**
   * Lifts a function that has no side effect, or throws an {@link Obstacle}.
   *
   * @param captured the exact class of each captured value, with {@code Void} for a null
   * @param absent the positions of the optional parameters that are null
   * @param turns how far to unroll a loop or a recursion whose end differs between rows
   */
  public static Lifted lift(
      RowFunction function,
      List<Class<?>> captured,
      Set<Integer> absent,
      int turns,
      Graph graph,
      Bytecode bytecode) {
    return new Lifter(function, graph, bytecode, turns).lift(captured, absent);
  }

  private Lifted lift(List<Class<?>> captured, Set<Integer> absent) {
    MethodRef target = function.user().target();
    MethodType declared = Bytecode.load(target.type(), target.owner());
    if (target.hasReceiver()) {
      declared = declared.insertParameterTypes(0, target.owner());
    }
    List<Value> arguments = new ArrayList<>();
    for (int i = 0; i < captured.size(); i++) {
      arguments.add(
          captured.get(i) == Void.class
              ? new Value.Null()
              : inliner.shared.argument(~i, declared.parameterType(i), captured.get(i), true));
    }
    for (int i = 0; i < function.parameters().size(); i++) {
      arguments.add(
          absent.contains(i) ? new Value.Null() : parameter(function.parameters().get(i), i));
    }
    Value result = call(target, arguments);
    keep(result);
    return finish(inliner, stores);
  }

  /** Makes the rows that escape keep their values. */
  static Lifted finish(Inliner inliner, SequencedMap<ColumnRef, Node> stores) {
    Graph graph = inliner.graph;
    Node escape = inliner.escapes.rows();
    if (Graph.isTrue(escape)) {
      throw inliner.escapes.ofEveryRow();
    }
    stores.replaceAll((column, value) -> graph.select(escape, graph.column(column), value));
    stores.entrySet().removeIf(store -> store.getValue() == graph.column(store.getKey()));
    return new Lifted(
        new Program(stores, List.of(escape)),
        inliner.shared.mayThrow(),
        inliner.escapes.anyCutShort(),
        inliner.escapes.unbounded());
  }

  private Value parameter(Parameter parameter, int index) {
    Class<?> type = parameter.type();
    return switch (parameter.kind()) {
      case COMPONENT, FIRST, SECOND -> load(type, columns(requireNonNull(Slot.of(parameter))));
      case ENTITY -> load(type, List.of(ColumnRef.ENTITY));
      case TICK, RESOURCE -> inliner.shared.argument(index, type, type, Bytecode.isFinal(type));
      case RNG -> stream(inliner.shared.argument(index, long.class, Long.class, true));
      case LOOKUP ->
          new Value.Finder(inliner.shared.argument(index), Layout.of(parameter.subject()));
      case PARENT -> throw new Obstacle("it reads its parent's " + type.getSimpleName());
      default -> new Value.Unknown("it uses " + type.getSimpleName());
    };
  }

  /** The argument is the run's seed, and each row forks that on its handle. */
  private Value stream(Value seed) {
    MethodTypeDesc ofLong = HiddenClass.describe(MethodType.methodType(Rng.class, long.class));
    Value run =
        call(new MethodRef(MethodRef.Dispatch.STATIC, Rng.class, "of", ofLong), List.of(seed));
    return call(
        new MethodRef(MethodRef.Dispatch.VIRTUAL, Rng.class, "fork", ofLong),
        List.of(run, new Primitive(graph.column(ColumnRef.ENTITY))));
  }

  private Value load(Class<?> type, List<ColumnRef> columns) {
    List<Value> fields = new ArrayList<>();
    for (ColumnRef column : columns) {
      fields.add(
          column.field().isReference()
              ? new Value.RowObject(column)
              : new Primitive(graph.column(column)));
    }
    return reached(inliner.build(type, fields.iterator(), Path.EVERY_ROW));
  }

  /** Turns the function's result into stores. */
  private void keep(Value result) {
    List<ColumnRef> columns = new ArrayList<>();
    function.results().forEach(slot -> columns.addAll(columns(slot)));
    Class<?> type = function.user().type().returnType();
    if (function.results().isEmpty()) {
      return;
    }
    if (Output.isBox(function.results().getFirst().layout().type())) {
      stores.put(columns.getFirst(), inliner.builtIns.unbox(result, columns.getFirst().type()));
    } else if (function.output() == Output.VALUE
        && function.results().getFirst().layout().references() > 0) {
      throw new Obstacle("it returns a " + type.getSimpleName() + ", which has no columns");
    } else {
      store(inliner, result, type, columns.iterator(), stores);
    }
    int half = function.output().isPaired() ? columns.size() / 2 : 0;
    for (int i = 0; i < half; i++) {
      boolean opposite = function.output() == Output.OPPOSITES;
      addTo(
          columns.get(half + i), opposite ? Op.SUB : Op.ADD, columns.get(opposite ? i : half + i));
      addTo(columns.get(i), Op.ADD, columns.get(i));
    }
  }

  private void addTo(ColumnRef sum, Op op, ColumnRef amount) {
    Node total = graph.math(op, graph.column(sum), requireNonNull(stores.get(amount)));
    stores.put(sum, inliner.arithmetic.convert(total, sum.field().kind()));
  }

  static void store(
      Inliner inliner,
      Value value,
      Class<?> type,
      Iterator<ColumnRef> columns,
      Map<ColumnRef, Node> stores) {
    if (!type.isRecord()) {
      ColumnRef column = columns.next();
      if (!column.field().isReference()) {
        stores.put(column, type.isEnum() ? inliner.values.ordinal(value) : value.number());
      } else if (!value.equals(new Value.RowObject(column)) || column.field().path().isEmpty()) {
        throw new Obstacle("it stores a " + column.field().type().getSimpleName());
      }
      return;
    }
    Value record = inliner.values.cast(value, type);
    if (record instanceof Shared object) {
      inliner.shared.requirePresent(object);
    } else if (!(record instanceof Instance)) {
      throw record.misuse();
    }
    for (RecordType.Member member : RecordType.of(type).members()) {
      store(
          inliner,
          inliner.values.field(record, type, member.name(), member.type()),
          member.type(),
          columns,
          stores);
    }
  }

  private Value call(MethodRef target, List<Value> arguments) {
    return reached(inliner.call(target, arguments, Path.EVERY_ROW));
  }

  private Value reached(@Nullable Value result) {
    if (result == null) {
      throw inliner.escapes.ofEveryRow();
    }
    inliner.shared.on(Path.EVERY_ROW);
    return result;
  }

  private List<ColumnRef> columns(Slot slot) {
    return columns(function.slots(), slot);
  }

  static List<ColumnRef> columns(List<Slot> slots, Slot slot) {
    int block = slots.indexOf(slot);
    return slot.layout().fields().stream().map(field -> new ColumnRef(block, field)).toList();
  }
}
