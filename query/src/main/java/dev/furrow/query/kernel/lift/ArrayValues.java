package dev.furrow.query.kernel.lift;

import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Op;
import dev.furrow.query.kernel.lift.Value.LocalArray;
import dev.furrow.query.kernel.lift.Value.Shared;
import java.util.Collections;
import java.util.List;

/** What can be done with arrays: small ones that the function made, and any that it only reads. */
record ArrayValues(Graph graph, Values values, SharedReads shared, Escapes escapes) {
  private static final int LONGEST_LOCAL = 64;

  Value make(Class<?> element, Node length, Path path) {
    if (!length.isConstant()
        || Graph.longValue(length) < 0
        || Graph.longValue(length) > LONGEST_LOCAL) {
      throw new Obstacle("it makes an array whose length is not a constant up to " + LONGEST_LOCAL);
    }
    return new LocalArray(
        Collections.nCopies((int) Graph.longValue(length), values.zero(element)), element, path);
  }

  Node length(Value array) {
    return array instanceof LocalArray local
        ? graph.constant(local.elements.size())
        : shared.length(shared(array));
  }

  Value element(Value array, Node index, Path path) {
    if (array instanceof LocalArray local) {
      escapeOutside(array, index, path);
      return local.elements.isEmpty()
          ? Value.Unknown.UNSET
          : values.pick(index, local.elements.size(), local.elements::get);
    }
    List<Integer> cases = shared.switchMap(shared(array));
    if (cases != null) {
      return new Value.SwitchKey(index, cases);
    }
    if (index.varies() || shared(array).node().varies()) {
      escapeOutside(array, index, path);
    }
    return shared.element(shared(array), index);
  }

  void store(Value array, Node index, Value value, Path path) {
    if (!(array instanceof LocalArray local)) {
      throw array.misuse();
    }
    escapeOutside(array, index, path);
    // A cast has the same test as a store.
    Value checked = local.element.isPrimitive() ? value : values.cast(value, local.element);
    for (int i = 0; i < local.elements.size(); i++) {
      Node here =
          graph.and(
              graph.compare(Op.EQ, index, graph.constant(i)), path.since(local.madeOn, graph));
      local.elements.set(i, values.select(here, checked, local.elements.get(i)));
    }
  }

  /** Returns the rows for which a switch takes a case. */
  Node isCase(Value key, int label) {
    if (key instanceof Value.SwitchKey(Node ordinal, List<Integer> byOrdinal)) {
      return graph.compare(Op.EQ, ordinal, graph.constant(byOrdinal.indexOf(label)));
    }
    return graph.compare(Op.EQ, key.number(), graph.constant(label));
  }

  private void escapeOutside(Value array, Node index, Path path) {
    Node inside =
        graph.and(
            graph.compare(Op.LE, graph.constant(0), index),
            graph.compare(Op.LT, index, length(array)));
    escapes.where(path, graph.not(inside));
  }

  private static Shared shared(Value value) {
    if (value instanceof Shared array && array.type().isArray()) {
      return array;
    }
    throw value.misuse();
  }
}
