package dev.furrow.query.kernel.graph;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.UnaryOperator;

/**
 * What one loop does to each row. All of its loads come before any of its stores.
 *
 * @param stores the new value of each column that changes
 * @param marks masks that the loop records for each row: first whether it escapes, to be given to
 *     the user's own method, and then any others
 */
public record Program(SequencedMap<ColumnRef, Node> stores, List<Node> marks) {

  /** Returns the values that the loop has to produce. */
  public List<Node> results() {
    List<Node> results = new ArrayList<>(stores.values());
    marks.stream().filter(mark -> !Graph.isFalse(mark)).forEach(results::add);
    return results;
  }

  public boolean escapes() {
    return !Graph.isFalse(marks.getFirst());
  }

  /** Returns the same stores and marks, of other values. */
  public Program map(UnaryOperator<Node> replacement) {
    SequencedMap<ColumnRef, Node> replaced = new LinkedHashMap<>(stores);
    replaced.replaceAll((_, value) -> replacement.apply(value));
    return new Program(replaced, marks.stream().map(replacement).toList());
  }

  /** Returns whether it has a long or a double. */
  public boolean isWide() {
    return nodes().stream().anyMatch(node -> node.type().isWide());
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
