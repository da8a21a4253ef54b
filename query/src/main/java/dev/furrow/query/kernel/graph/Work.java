package dev.furrow.query.kernel.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The nodes that one stage computes. */
record Work(List<Node> nodes, boolean laneByLane) {
  /** Cuts phases into stages that the JIT can compile without boxing. */
  static List<Work> cut(List<List<Node>> phases, List<Node> results, Budget budget) {
    Map<Node, Integer> usesLeft = new HashMap<>();
    results.forEach(result -> usesLeft.put(result, 1));
    phases.forEach(phase ->
        phase.forEach(
            node -> node.inputs().forEach(input -> usesLeft.merge(input, 1, Integer::sum))));
    List<Work> work = new ArrayList<>();
    for (int phase = 0; phase < phases.size(); phase++) {
      Set<Node> made = new HashSet<>();
      Set<Node> fetched = new HashSet<>();
      int cost = budget.stage;
      for (Node node : phases.get(phase)) {
        if (cost >= budget.stage) {
          work.add(new Work(new ArrayList<>(), phase % 2 == 1));
          made.clear();
          fetched.clear();
          cost = 0;
        }
        work.getLast().nodes.add(node);
        made.add(node);
        cost += budget.of(node) + budget.transfer(node);
        for (Node input : node.inputs()) {
          boolean isDone = usesLeft.merge(input, -1, Integer::sum) == 0;
          if (made.contains(input)) {
            cost -= isDone ? budget.transfer(input) : 0;
          } else if (fetched.add(input)) {
            cost += budget.transfer(input);
          }
        }
      }
    }
    return work;
  }
}
