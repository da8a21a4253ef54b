package dev.furrow.query.kernel.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.SequencedMap;

/**
 * What one loop does to each row. All of its loads come before any of its stores.
 *
 * @param stores the new value of each column that changes
 * @param escape set for the rows that the loop must mark, to be given to the user's own method
 */
public record Program(SequencedMap<ColumnRef, Node> stores, Node escape) {

  /** Returns the values that the loop has to produce. */
  public List<Node> results() {
    List<Node> results = new ArrayList<>(stores.values());
    if (escapes()) {
      results.add(escape);
    }
    return results;
  }

  public boolean escapes() {
    return !Graph.isFalse(escape);
  }

  /** Returns every node, each after its inputs. */
  public List<Node> nodes() {
    return Node.inOrder(results(), _ -> true);
  }

  /** Returns every column that is loaded or stored. */
  public List<ColumnRef> columns() {
    List<ColumnRef> columns = new ArrayList<>(stores.keySet());
    for (Node node : nodes()) {
      if (node.detail() instanceof ColumnRef column) {
        columns.add(column);
      }
    }
    return columns;
  }
}
