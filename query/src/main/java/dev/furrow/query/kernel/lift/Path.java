package dev.furrow.query.kernel.lift;

import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import java.util.ArrayList;
import java.util.List;

/** The branches that a row must have taken to get somewhere, outermost first. */
record Path(List<Node> tests) {
  static final Path EVERY_ROW = new Path(List.of());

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
    Path joined = new Path(tests.subList(0, shared)).then(graph.or(first, second));
    return new Join(joined, tests.size() <= other.tests.size() ? first : graph.not(second));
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
