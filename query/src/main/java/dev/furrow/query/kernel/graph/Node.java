package dev.furrow.query.kernel.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** One value. A {@link Graph} makes each expression once, so nodes compare by identity. */
public final class Node {
  private final Op op;
  private final Type type;
  private final List<Node> inputs;
  private final Object detail;
  private final boolean varies;
  private final String source;

  Node(Op op, Type type, List<Node> inputs, Object detail, String source) {
    this.op = op;
    this.type = type;
    this.inputs = inputs;
    this.detail = detail;
    this.varies = op == Op.COLUMN || op == Op.CHOSEN || inputs.stream().anyMatch(Node::varies);
    this.source = source;
  }

  public Op op() {
    return op;
  }

  public Type type() {
    return type;
  }

  public List<Node> inputs() {
    return inputs;
  }

  public Node input(int index) {
    return inputs.get(index);
  }

  /** Returns what the {@link Op} says that it has. */
  public Object detail() {
    return detail;
  }

  /** Returns whether the value can differ from row to row. */
  public boolean varies() {
    return varies;
  }

  /** Returns the user's line that first computed it. */
  public String source() {
    return source;
  }

  public boolean isConstant() {
    return op == Op.CONSTANT;
  }

  /**
   * Returns the roots and all that they need, each after its inputs. Depth first, so few values are
   * live at a time.
   *
   * @param expand whether a node's inputs are wanted
   */
  public static List<Node> inOrder(Collection<Node> roots, Predicate<Node> expand) {
    List<Node> order = new ArrayList<>();
    Set<Node> opened = new HashSet<>();
    Set<Node> done = new HashSet<>();
    Deque<Node> stack = new ArrayDeque<>(roots);
    while (!stack.isEmpty()) {
      Node node = stack.getFirst();
      if (opened.add(node) && expand.test(node)) {
        node.inputs.reversed().forEach(stack::addFirst);
      } else if (done.add(stack.removeFirst())) {
        order.add(node);
      }
    }
    return order;
  }
}
