package dev.furrow.query.kernel.lift;

import static java.util.Objects.requireNonNull;

import dev.furrow.query.bytecode.Bytecode.Declared;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Op;
import dev.furrow.query.kernel.lift.Value.Instance;
import dev.furrow.query.kernel.lift.Value.LocalArray;
import dev.furrow.query.kernel.lift.Value.LocalList;
import dev.furrow.query.kernel.lift.Value.Primitive;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The lists that a function makes with {@code List.of}, and their iterators. */
record Lists(Inliner inliner) {
  private static final Set<Class<?>> OWNERS =
      Set.of(List.class, Collection.class, Iterable.class, Iterator.class);
  private static final String LIST = "list";
  private static final String NEXT = "next";

  /** Returns a call's result, or null if it is not one of those. */
  @Nullable Value call(Declared method, List<Value> arguments, Path path) {
    Graph graph = inliner.graph;
    if (method.owner() == List.class && method.name().equals("of")) {
      boolean spread = arguments.size() == 1 && method.type().parameterType(0).isArray();
      List<Value> elements =
          !spread
              ? arguments
              : arguments.getFirst() instanceof LocalArray array ? array.elements : null;
      if (elements != null) {
        elements.forEach(element -> inliner.escapes.where(path, inliner.values.isNull(element)));
      }
      return elements == null ? null : new LocalList(new LocalArray(elements, Object.class, path));
    }
    Value receiver =
        arguments.isEmpty() || !OWNERS.contains(method.owner()) ? null : arguments.getFirst();
    if (receiver instanceof LocalList(LocalArray elements)) {
      return switch (method.name()) {
        case "size" -> new Primitive(inliner.arrays.length(elements));
        case "get" -> inliner.arrays.element(elements, arguments.getLast().number(), path);
        case "iterator" -> {
          Instance iterator = new Instance(Iterator.class, path);
          iterator.fields.putAll(Map.of(LIST, elements, NEXT, new Primitive(graph.constant(0))));
          yield iterator;
        }
        default -> null;
      };
    }
    if (!(receiver instanceof Instance iterator) || iterator.type != Iterator.class) {
      return null;
    }
    Value elements = requireNonNull(iterator.fields.get(LIST));
    Node next = requireNonNull(iterator.fields.get(NEXT)).number();
    if (method.name().equals(NEXT)) {
      iterator.fields.put(
          NEXT,
          new Primitive(
              graph.select(
                  path.since(iterator.madeOn, graph),
                  graph.math(Op.ADD, next, graph.constant(1)),
                  next)));
      return inliner.arrays.element(elements, next, path);
    }
    return method.name().equals("hasNext")
        ? new Primitive(graph.toInt(graph.compare(Op.LT, next, inliner.arrays.length(elements))))
        : null;
  }
}
