package dev.furrow.query.kernel.lift;

import static java.util.Objects.requireNonNull;

import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The branches that a row must have taken to get somewhere, outermost first. */
record Path(List<Node> tests) {
  static final Path EVERY_ROW = new Path(List.of());

  private static final long[] OUTCOMES = {
    0xAAAA_AAAA_AAAA_AAAAL,
    0xCCCC_CCCC_CCCC_CCCCL,
    0xF0F0_F0F0_F0F0_F0F0L,
    0xFF00_FF00_FF00_FF00L,
    0xFFFF_0000_FFFF_0000L,
    0xFFFF_FFFF_0000_0000L
  };

  /**
   * Two paths that meet.
   *
   * @param isFirst tells the rows of the first from those of the second, and says nothing of others
   */
  record Join(Path path, Node isFirst) {}

  Path then(Node test) {
    if (Graph.isTrue(test)) {
      return this;
    }
    List<Node> longer = new ArrayList<>(tests);
    longer.add(test);
    return new Path(longer);
  }

  /** Returns whether the test is known to hold for every row on this path. */
  boolean implies(Node test) {
    return Graph.isTrue(test) || tests.contains(test);
  }

  /** Returns a mask that tells this path's rows from the others that were on an earlier one. */
  Node since(Path earlier, Graph graph) {
    return from(sharedWith(earlier), graph);
  }

  /** Returns the mask of the rows on this path. */
  Node rows(Graph graph) {
    return from(0, graph);
  }

  /** Returns a mask that is the same for every row, and is set if any can be on this path. */
  Node anyRows(Graph graph) {
    return tests.stream().filter(test -> !test.varies()).reduce(graph.mask(true), graph::and);
  }

  /** Leaves out the tests that both share, so branches in a row do not make each other's longer. */
  Join join(Path other, Graph graph) {
    int shared = sharedWith(other);
    Node first = from(shared, graph);
    Node second = other.from(shared, graph);
    Node either = graph.or(first, second);
    Path before = new Path(tests.subList(0, shared));
    Path joined = isAlwaysSet(either) ? before : before.then(either);
    return new Join(joined, tests.size() <= other.tests.size() ? first : graph.not(second));
  }

  /** Tries every outcome of a few comparisons at once, as the bits of a word. */
  private static boolean isAlwaysSet(Node mask) {
    Map<Node, Long> outcomes = new HashMap<>();
    int comparisons = 0;
    for (Node node : Node.inOrder(List.of(mask), Path::isLogic)) {
      if (!isLogic(node) && comparisons == OUTCOMES.length) {
        return false;
      }
      long a =
          isLogic(node)
              ? requireNonNull(outcomes.get(node.inputs().getFirst()))
              : OUTCOMES[comparisons++];
      long b = isLogic(node) ? requireNonNull(outcomes.get(node.inputs().getLast())) : a;
      outcomes.put(node, node.op() == Op.NOT ? ~a : node.op() == Op.OR ? a | b : a & b);
    }
    return requireNonNull(outcomes.get(mask)) == -1L;
  }

  private static boolean isLogic(Node mask) {
    return mask.op() == Op.NOT || mask.op() == Op.AND || mask.op() == Op.OR;
  }

  private int sharedWith(Path other) {
    int shared = 0;
    while (shared < Math.min(tests.size(), other.tests.size())
        && tests.get(shared) == other.tests.get(shared)) {
      shared++;
    }
    return shared;
  }

  private Node from(int start, Graph graph) {
    return tests.subList(start, tests.size()).stream().reduce(graph.mask(true), graph::and);
  }
}
