package dev.furrow.query.kernel.lift;

import static java.util.Objects.requireNonNull;

import dev.furrow.Entity;
import dev.furrow.archetype.Layout;
import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.Bytecode.Declared;
import dev.furrow.query.bytecode.MethodRef;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.bytecode.Slot;
import dev.furrow.query.kernel.graph.ColumnRef;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.lift.Value.Instance;
import dev.furrow.query.kernel.lift.Value.Primitive;
import dev.furrow.query.kernel.lift.Value.Shared;
import dev.furrow.spi.VectorMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * The pass from a {@link VectorMethod} to a program. Its object's primitive fields are the columns
 * of slot 0. Its handle is argument 0, and its references, which must be the same for every row,
 * the rest.
 */
public final class MethodLifter {
  private final Graph graph;
  private final Inliner inliner;
  private final VectorMethod.Shape shape;
  private final List<Slot> slots;

  /** What the components' columns hold so far, where that has changed. */
  private final SequencedMap<ColumnRef, Node> stores = new LinkedHashMap<>();

  /**
   * @param slots those of the object's fields, and of the components
   */
  public MethodLifter(VectorMethod.Shape shape, List<Slot> slots, int turns, Graph graph) {
    this.graph = graph;
    this.inliner = new Inliner(graph, new Bytecode(), turns);
    this.shape = shape;
    this.slots = slots;
  }

  /** Returns the program, or throws an {@link Obstacle}. */
  public Lifter.Lifted lift(MethodRef target, List<java.lang.reflect.Field> references) {
    Instance object = new Instance(target.owner(), Path.EVERY_ROW);
    List<ColumnRef> own = Lifter.columns(slots, slots.getFirst());
    own.forEach(
        column -> object.fields.put(column.field().path(), new Primitive(graph.column(column))));
    Map<String, Value> shared = new HashMap<>();
    for (int i = 0; i < references.size(); i++) {
      java.lang.reflect.Field field = references.get(i);
      shared.put(field.getName(), inliner.shared.nullableArgument(i + 1, field.getType()));
    }
    object.fields.putAll(shared);
    if (inliner.call(target, List.of(object, new Value.Handle(this)), Path.EVERY_ROW) == null) {
      throw inliner.escapes.ofEveryRow();
    }
    shared.forEach((name, value) -> {
      if (!value.equals(object.fields.get(name))) {
        throw new Obstacle(
            "it sets " + Bytecode.displayName(target.owner(), name) + ", which is not primitive");
      }
    });
    own.forEach(column ->
        stores.put(column, requireNonNull(object.fields.get(column.field().path())).number()));
    return Lifter.finish(inliner, new LinkedHashMap<>(stores));
  }

  /** Returns the slots of the components that it sets, even those that it then sets back. */
  public List<Integer> written() {
    return stores.keySet().stream()
        .map(ColumnRef::block)
        .filter(slot -> slot > 0)
        .distinct()
        .toList();
  }

  /** Returns the result of a call on the handle, or null if every row that makes it escapes. */
  @Nullable Value call(Declared method, List<Value> arguments, Path path) {
    String name = method.name();
    if (shape.getters().contains(name)
        && arguments.getLast() instanceof Value.Literal(Class<?> type)) {
      return inliner.build(type, columnsOf(type).stream().map(this::current).iterator(), path);
    } else if (shape.setter().equals(name)) {
      set(arguments.getLast(), path);
      return Value.Unknown.UNSET;
    } else if (shape.entity().equals(name)) {
      return inliner.build(
          Entity.class,
          List.<Value>of(new Primitive(graph.column(ColumnRef.ENTITY))).iterator(),
          path);
    } else if (!shape.uniform().contains(name)) {
      throw new Obstacle("it calls " + name + "()");
    }
    List<Node> inputs = new ArrayList<>(List.of(inliner.shared.argument(0)));
    arguments.stream().skip(1).forEach(argument -> inputs.add(constant(argument)));
    return inliner.shared.call(
        method.owner(), name, Bytecode.load(method.type(), method.owner()), inputs);
  }

  private void set(Value value, Path path) {
    Class<?> type = Values.typeOf(value);
    Map<ColumnRef, Node> given = new LinkedHashMap<>();
    Lifter.store(inliner, value, type, columnsOf(type).iterator(), given);
    Node rows = path.rows(graph);
    given.forEach(
        (column, node) -> stores.put(column, graph.select(rows, node, current(column).number())));
  }

  private Value current(ColumnRef column) {
    return column.field().isReference()
        ? new Value.RowObject(column)
        : new Primitive(stores.getOrDefault(column, graph.column(column)));
  }

  private List<ColumnRef> columnsOf(Class<?> type) {
    for (Slot slot : slots.subList(1, slots.size())) {
      if (slot.layout().type() == type && slot.layout().kind() == Layout.Kind.DATA) {
        return Lifter.columns(slots, slot);
      }
    }
    throw new Obstacle("it uses a component that is not plainly one record or enum");
  }

  private Node constant(Value argument) {
    return switch (argument) {
      case Value.Literal(Class<?> type) -> inliner.shared.constant(type).node();
      case Value.EnumConstant(Class<?> type, Node ordinal) when ordinal.isConstant() ->
          inliner
              .shared
              .constant(SharedReads.constantsOf(type)[(int) Graph.longValue(ordinal)])
              .node();
      case Shared other when !other.node().varies() -> other.node();
      default -> throw new Obstacle("it asks about something that differs between entities");
    };
  }
}
