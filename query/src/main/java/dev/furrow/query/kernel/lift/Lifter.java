package dev.furrow.query.kernel.lift;

import dev.furrow.archetype.Layout;
import dev.furrow.archetype.RecordType;
import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.MethodRef;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.bytecode.Parameter;
import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.kernel.graph.ColumnRef;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Program;
import dev.furrow.query.kernel.lift.Value.EnumConstant;
import dev.furrow.query.kernel.lift.Value.Instance;
import dev.furrow.query.kernel.lift.Value.Primitive;
import dev.furrow.query.kernel.lift.Value.Shared;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;

/** The pass from a function to a program: columns to parameters, and the result to columns. */
public final class Lifter {
  /**
   * A lifted function. Its arguments are the captured values, and then the parameters.
   *
   * @param checks reads of shared objects, which must not throw for the program to be right
   */
  public record Lifted(Program program, List<Node> checks) {}

  private final RowFunction function;
  private final Graph graph;
  private final Inliner inliner;
  private final SequencedMap<ColumnRef, Node> stores = new LinkedHashMap<>();

  private Lifter(RowFunction function, Graph graph, Bytecode bytecode) {
    this.function = function;
    this.graph = graph;
    this.inliner = new Inliner(graph, bytecode);
  }

  /**
   * Lifts a function that has no side effect, or throws an {@link Obstacle}.
   *
   * @param captured the exact class of each captured value, with {@code Void} for a null
   * @param absent the positions of the optional parameters that are null
   */
  public static Lifted lift(
      RowFunction function,
      List<Class<?>> captured,
      Set<Integer> absent,
      Graph graph,
      Bytecode bytecode) {
    return new Lifter(function, graph, bytecode).lift(captured, absent);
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
              : inliner.shared.argument(i, declared.parameterType(i), captured.get(i), true));
    }
    for (int i = 0; i < function.parameters().size(); i++) {
      arguments.add(
          absent.contains(i)
              ? new Value.Null()
              : parameter(function.parameters().get(i), arguments.size()));
    }
    Value result = call(target, arguments);
    if (!function.writes().isEmpty()) {
      List<ColumnRef> columns = new ArrayList<>();
      function.writes().forEach(component -> columns.addAll(columns(component)));
      store(result, function.user().type().returnType(), columns.iterator());
    }
    if (Graph.isTrue(inliner.escape())) {
      throw inliner.everyRowEscapes();
    }
    stores.replaceAll(
        (column, value) -> graph.select(inliner.escape(), graph.column(column), value));
    stores.entrySet().removeIf(store -> store.getValue() == graph.column(store.getKey()));
    return new Lifted(new Program(stores, List.of(inliner.escape())), inliner.shared.mayThrow());
  }

  private Value parameter(Parameter parameter, int index) {
    Class<?> type = parameter.type();
    return switch (parameter.kind()) {
      case COMPONENT -> load(type, columns(Layout.of(type)).iterator());
      case ENTITY -> load(type, List.of(ColumnRef.ENTITY).iterator());
      case TICK, RESOURCE -> inliner.shared.argument(index, type, type, Bytecode.isFinal(type));
      case PARENT -> throw new Obstacle("it reads its parent's " + type.getSimpleName());
      default -> new Value.Unknown("it uses " + type.getSimpleName());
    };
  }

  /**
   * Builds a value as the called loop does: through its constructor, which may check or change it.
   */
  private Value load(Class<?> type, Iterator<ColumnRef> columns) {
    if (!type.isRecord()) {
      ColumnRef column = columns.next();
      if (column.field().isReference()) {
        return new Value.RowObject(column);
      }
      Node stored = graph.column(column);
      return type.isEnum() ? new EnumConstant(type, stored) : new Primitive(stored);
    }
    List<Value> fields = new ArrayList<>();
    RecordType.of(type).members().forEach(member -> fields.add(load(member.type(), columns)));
    return call(MethodRef.constructorOf(type), fields);
  }

  private void store(Value value, Class<?> type, Iterator<ColumnRef> columns) {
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
          inliner.values.field(record, type, member.name(), member.type()), member.type(), columns);
    }
  }

  private Value call(MethodRef target, List<Value> arguments) {
    Value result = inliner.call(target, arguments, Path.EVERY_ROW);
    if (result == null) {
      throw inliner.everyRowEscapes();
    }
    inliner.shared.on(Path.EVERY_ROW);
    return result;
  }

  private List<ColumnRef> columns(Layout component) {
    int block = function.components().indexOf(component);
    return component.fields().stream().map(field -> new ColumnRef(block, field)).toList();
  }
}
