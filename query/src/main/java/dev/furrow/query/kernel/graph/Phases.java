package dev.furrow.query.kernel.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The pass that orders a program's work in phases: vector work in the even ones, and work that goes
 * lane by lane in the odd ones. Vector work goes as late as it can, so that few values wait.
 */
final class Phases {
  private Phases() {}

  /**
   * Returns each phase's nodes, each after its inputs. The last phase is even, and may be empty.
   * Leaves and references are left out: any stage that needs one makes it.
   */
  static List<List<Node>> of(Program program, Lanes lanes) {
    List<Node> nodes = program.nodes();
    Map<Node, Integer> phase = new HashMap<>();
    int last = 0;
    for (Node node : nodes) {
      int ready = 0;
      for (Node input : node.inputs()) {
        ready = Math.max(ready, requireNonNull(phase.get(input)));
      }
      int earliest = lanes.lacks(node) ? ready | 1 : nextEven(ready);
      phase.put(node, earliest);
      last = Math.max(last, nextEven(earliest));
    }
    List<List<Node>> phases = new ArrayList<>();
    while (phases.size() <= last) {
      phases.add(new ArrayList<>());
    }
    Map<Node, Integer> firstUse = new HashMap<>();
    for (Node node : nodes.reversed()) {
      int at =
          lanes.lacks(node)
              ? requireNonNull(phase.get(node))
              : firstUse.getOrDefault(node, last) & ~1;
      node.inputs().forEach(input -> firstUse.merge(input, at, Math::min));
      if (node.type() != Type.REFERENCE && (!node.inputs().isEmpty() || lanes.lacks(node))) {
        phases.get(at).add(node);
      }
    }
    phases.forEach(Collections::reverse);
    return phases;
  }

  private static int nextEven(int phase) {
    return phase + phase % 2;
  }
}
