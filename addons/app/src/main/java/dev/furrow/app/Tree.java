package dev.furrow.app;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** The lifecycle of one world's subsystems: in a start and a stop, and as they come and go. */
final class Tree {
  /** Those that never finished initialising end first, and then the rest, each last first. */
  private static final Comparator<Node> IN_ORDER_OF_ENDING =
      Comparator.<Node, Boolean>comparing(node -> node.state == Node.State.RUNNING)
          .thenComparingLong(node -> -node.stamp);

  private final Realm realm;
  private int rank;
  private long clock;
  private boolean started;

  Tree(Realm realm) {
    this.realm = realm;
  }

  int rank() {
    return rank;
  }

  void setRank(int rank) {
    this.rank = rank;
    realm.host().rank(rank);
  }

  /** Takes the first pass, also over those that it adds on the way. */
  void prepare(Subsystem top, Consumer<Node> step) {
    for (boolean more = true; more; ) {
      more = false;
      for (Deque<Node> left = new ArrayDeque<>(List.of(top.node)); !left.isEmpty(); ) {
        Node node = left.pop();
        if (node.state == Node.State.NEW && node.realm != null) {
          step.accept(node);
          more = true;
        }
        node.children.reversed().forEach(left::push);
      }
    }
    for (Node node : top.node.subtree()) {
      node.state = node.state == Node.State.PREPARING ? Node.State.PREPARED : node.state;
    }
  }

  void preInitialize(Node node) throws Exception {
    node.rank = rank;
    node.remember();
    take(node, node.owner::preInitialize, Node.State.PREPARING);
  }

  void initialize(Node node) throws Exception {
    take(node, node.owner::initialize, Node.State.RUNNING);
    for (Entries.Collector<?> collector : List.copyOf(node.collectors)) {
      realm.entries.add(collector);
    }
  }

  void scheduleSystems(Node node) {
    while (node.state == Node.State.RUNNING && node.scheduled.size() < node.systems.size()) {
      node.scheduled.add(realm.world().schedule(node.systems.get(node.scheduled.size())));
    }
    node.schedulesNow = node.state == Node.State.RUNNING;
  }

  /** Comes after the start's systems. What is scheduled later goes after them. */
  void finishStart() {
    setRank(Integer.MAX_VALUE);
    started = true;
    // A system's init may have added subsystems.
    realm.root.node.subtree().forEach(this::scheduleSystems);
  }

  void startLate(Node top) {
    try {
      prepare(top.owner, node -> unchecked(() -> preInitialize(node)));
      for (Node node : top.subtree()) {
        if (node.state == Node.State.PREPARED) {
          unchecked(() -> initialize(node));
        }
      }
      if (started) {
        top.subtree().forEach(this::scheduleSystems);
      }
    } catch (RuntimeException | Error failure) {
      end(top).moveTo(failure);
      throw failure;
    }
  }

  void remove(Node top) {
    for (Node node : top.subtree()) {
      if (node.busy || (!node.scheduled.isEmpty() && realm.isInSystem())) {
        throw new IllegalStateException(
            node.owner.name()
                + (node.busy
                    ? " is initialising or deinitialising, so it cannot be removed. Remove it afterwards."
                    : " has systems, so it cannot be removed in a tick. Remove it between ticks."));
      }
    }
    end(top).report();
  }

  /** Also removes those that were scheduled on the world directly. */
  void removeAllSystems() {
    removeSystems(realm.root.node, realm.run.failures);
    realm
        .world()
        .systems()
        .reversed()
        .forEach(system -> realm.run.failures.attempt(system::remove));
  }

  /** Also ends those that are added on the way. */
  void deinitialize(Node top, Failures failures) {
    for (List<Node> live = live(top); !live.isEmpty(); live = live(top)) {
      for (Node node : live) {
        if (isLive(node)) {
          realm.entries.remove(node);
          failures.attempt(() -> take(node, node.owner::deinitialize, Node.State.ENDED));
          node.end();
        }
      }
    }
  }

  private Failures end(Node top) {
    Failures failures = new Failures();
    removeSystems(top, failures);
    deinitialize(top, failures);
    top.subtree().forEach(Node::end);
    top.unlink();
    return failures;
  }

  private static void removeSystems(Node top, Failures failures) {
    for (Node node : top.subtree().reversed()) {
      node.schedulesNow = false;
      while (!node.scheduled.isEmpty()) {
        failures.attempt(node.scheduled.removeLast()::remove);
      }
    }
  }

  private static List<Node> live(Node top) {
    return top.subtree().stream().filter(Tree::isLive).sorted(IN_ORDER_OF_ENDING).toList();
  }

  private static boolean isLive(Node node) {
    return node.state != Node.State.NEW && node.state != Node.State.ENDED && !node.busy;
  }

  private void take(Node node, Failures.Step pass, Node.State next) throws Exception {
    node.busy = true;
    try {
      pass.run();
    } finally {
      node.busy = false;
    }
    node.state = next;
    node.stamp = ++clock;
  }

  private static void unchecked(Failures.Step step) {
    try {
      step.run();
    } catch (Exception e) {
      throw Failures.unchecked(e);
    }
  }
}
