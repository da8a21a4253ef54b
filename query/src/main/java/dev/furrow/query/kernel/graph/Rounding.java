package dev.furrow.query.kernel.graph;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The pass that spells out {@code rint} and {@code floor}, which the Vector API lacks. */
public final class Rounding {
  /** About how many nodes one becomes. */
  static final int OPERATIONS = 12;

  private final Graph graph = new Graph();

  private Rounding() {}

  public static Program expand(Program program) {
    Rounding rounding = new Rounding();
    Map<Node, Node> rewritten = new HashMap<>();
    for (Node node : program.nodes()) {
      List<Node> inputs = node.inputs().stream().map(rewritten::get).toList();
      rewritten.put(
          node,
          switch (node.op()) {
            case RINT -> rounding.rint(inputs.getFirst());
            case FLOOR -> rounding.floor(inputs.getFirst());
            default -> rounding.graph.node(node.op(), node.type(), inputs, node.detail());
          });
    }
    return program.map(node -> rewritten.getOrDefault(node, node));
  }

  /** From this power of two up, every number is whole, so adding it rounds. */
  private Node rint(Node x) {
    Node whole = real(x, x.type().isWide() ? 0x1p52 : 0x1p23);
    Node size = graph.math(Op.ABS, x);
    Node rounded = graph.math(Op.SUB, graph.math(Op.ADD, size, whole), whole);
    Node zero = real(x, 0);
    Node signed = graph.select(graph.compare(Op.LT, x, zero), graph.math(Op.NEG, rounded), rounded);
    // A zero keeps its sign.
    return graph.select(
        graph.and(graph.compare(Op.LT, zero, size), graph.compare(Op.LT, size, whole)), signed, x);
  }

  private Node floor(Node x) {
    Node nearest = rint(x);
    return graph.select(
        graph.compare(Op.LT, x, nearest), graph.math(Op.SUB, nearest, real(x, 1)), nearest);
  }

  private Node real(Node like, double value) {
    return graph.convert(graph.constant(value), like.type());
  }
}
