package dev.furrow.query.kernel.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The pass that gives a scalar loop its branches back. Selects on one mask share a branch, and what
 * only one side needs is computed only there: a row that does not bounce should not mispredict
 * which way it would.
 */
public final class Branching {
  /** Branches that do not depend on each other, and then nodes, each after its inputs. */
  public record Step(Map<Node, Branch> byMask, List<Node> nodes) {}

  /** Selects on one mask, and the work for their values where it is set and where it is not. */
  public record Branch(List<Node> selects, Path whenSet, Path otherwise) {}

  /** The whole loop, or one side of a branch. */
  public static final class Path {
    private final @Nullable Path outer;
    private final int depth;
    private final TreeMap<Integer, Step> byHeight = new TreeMap<>(Comparator.reverseOrder());

    private Path(@Nullable Path outer) {
      this.outer = outer;
      this.depth = outer == null ? 0 : outer.depth + 1;
    }

    public List<Step> steps() {
      return List.copyOf(byHeight.values());
    }

    @SuppressWarnings("ReferenceEquality")
    private Path enclosing(Path other) {
      if (this == other) {
        return this;
      }
      return depth < other.depth ? other.enclosing(this) : requireNonNull(outer).enclosing(other);
    }
  }

  /**
   * Where a node is needed.
   *
   * @param height the most selects between it and a result
   */
  private record Need(Path path, int height) {
    Need and(Need other) {
      return new Need(path.enclosing(other.path), Math.max(height, other.height));
    }
  }

  private Branching() {}

  /** Arranges nodes that are each after their inputs. Inputs that are not listed are left out. */
  public static Path of(List<Node> nodes, List<Node> results) {
    Path whole = new Path(null);
    Map<Node, Need> needs = new HashMap<>();
    results.forEach(result -> needs.put(result, new Need(whole, 0)));
    for (Node node : nodes.reversed()) {
      Need need = requireNonNull(needs.get(node));
      Path path = staysOutside(node) ? whole : need.path;
      Step step =
          path.byHeight.computeIfAbsent(
              need.height, _ -> new Step(new LinkedHashMap<>(), new ArrayList<>()));
      if (node.op() == Op.SELECT) {
        Branch branch =
            step.byMask.computeIfAbsent(
                node.input(0), _ -> new Branch(new ArrayList<>(), new Path(path), new Path(path)));
        branch.selects.add(node);
        needs.merge(node.input(0), new Need(path, need.height + 1), Need::and);
        needs.merge(node.input(1), new Need(branch.whenSet, need.height + 1), Need::and);
        needs.merge(node.input(2), new Need(branch.otherwise, need.height + 1), Need::and);
      } else {
        step.nodes.addFirst(node);
        node.inputs().forEach(input -> needs.merge(input, new Need(path, need.height), Need::and));
      }
    }
    return whole;
  }

  /** The JIT does not inline the calls of a rare path, and off-heap access is made of calls. */
  private static boolean staysOutside(Node node) {
    return switch (node.op()) {
      case COLUMN, CHOSEN, GATHER, CALL, CALL_IF -> true;
      default -> false;
    };
  }
}
