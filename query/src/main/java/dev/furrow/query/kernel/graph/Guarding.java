package dev.furrow.query.kernel.graph;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/** The passes that fit a loop to rows that are left out, and to readers of changes. */
public final class Guarding {
  private Guarding() {}

  /** Returns a loop that leaves alone the rows that are not chosen. */
  public static Program masked(Graph graph, Program loop) {
    Node chosen = graph.node(Op.CHOSEN, Type.MASK, List.of(), Op.CHOSEN);
    SequencedMap<ColumnRef, Node> stores = new LinkedHashMap<>(loop.stores());
    stores.replaceAll((column, value) -> graph.select(chosen, value, graph.column(column)));
    return new Program(stores, List.of(graph.and(chosen, loop.marks().getFirst())));
  }

  /** Returns a loop that also marks, for each of some blocks in turn, the rows that it changes. */
  public static Program tracked(Graph graph, Program loop, List<Integer> blocks) {
    List<Node> marks = new ArrayList<>(loop.marks());
    for (int block : blocks) {
      Node changed = graph.mask(false);
      for (var store : loop.stores().entrySet()) {
        if (store.getKey().block() == block) {
          changed = graph.or(changed, graph.differ(store.getValue(), graph.column(store.getKey())));
        }
      }
      marks.add(changed);
    }
    return new Program(loop.stores(), marks);
  }
}
