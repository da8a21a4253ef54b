package dev.furrow.query.kernel.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The pass that takes out of a loop all that is the same for every row.
 *
 * @param uniforms the values to work out before the loop, in the order that it numbers them
 * @param loop has a {@code UNIFORM} in place of each
 */
public record Hoisting(List<Node> uniforms, Program loop) {

  public static Hoisting of(Graph graph, Program program) {
    List<Node> uniforms = new ArrayList<>();
    Map<Node, Node> rewritten = new HashMap<>();
    for (Node node : Node.inOrder(program.results(), Node::varies)) {
      graph.at(node.source());
      Node inLoop = node;
      if (node.varies()) {
        List<Node> inputs = node.inputs().stream().map(rewritten::get).toList();
        inLoop = graph.node(node.op(), node.type(), inputs, node.detail());
      } else if (!node.isConstant()) {
        boolean isMask = node.type() == Type.MASK;
        Type type = isMask ? Type.INT : node.type();
        Node uniform = graph.node(Op.UNIFORM, type, List.of(), uniforms.size());
        uniforms.add(node);
        inLoop = isMask ? graph.isNonZero(uniform) : uniform;
      }
      rewritten.put(node, inLoop);
    }
    return new Hoisting(uniforms, program.map(node -> rewritten.getOrDefault(node, node)));
  }
}
