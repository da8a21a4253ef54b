package dev.furrow.app;

import dev.furrow.Scheduled;
import dev.furrow.SystemObject;
import dev.furrow.spi.Host;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A subsystem's place in its tree, and what it has asked for. */
final class Node {
  enum State {
    NEW,

    /** Its {@code preInitialize} has returned, and others' in its pass are yet to. */
    PREPARING,
    PREPARED,
    RUNNING,

    /** Deinitialised, and still in the tree. */
    ENDED
  }

  final Subsystem owner;
  final List<Node> children = new ArrayList<>();
  final List<Broadcast.Hearing> hearings = new ArrayList<>();
  final List<Entries.Collector<?>> collectors = new ArrayList<>();
  final List<SystemObject> systems = new ArrayList<>();

  /** The first of {@link #systems}, once they are in the world. */
  final List<Scheduled> scheduled = new ArrayList<>();

  @Nullable Node parent;
  @Nullable Realm realm;
  State state = State.NEW;
  boolean wasInApp;

  /** Rises each time that it ends, or leaves a tree. */
  int life;

  /** Whether one of its two passes is in progress. */
  boolean busy;

  /** Whether a system that it adds is scheduled at once. */
  boolean schedulesNow;

  /** See {@link Host#rank}. */
  int rank;

  /** When it last completed a pass. */
  long stamp;

  /** Takes back what it asked for since it was first prepared, which it will ask for again. */
  private Runnable reset = () -> {};

  /** A root's. */
  private @Nullable Broadcast broadcast;

  Node(Subsystem owner) {
    this.owner = owner;
  }

  Realm realm() {
    if (realm == null) {
      throw new IllegalStateException(
          owner.name()
              + " is not in a running app. Do this in preInitialize() or later, and before it is deinitialised.");
    }
    return realm;
  }

  Node root() {
    Node root = realm != null ? realm.root.node : this;
    while (root.parent != null) {
      root = root.parent;
    }
    return root;
  }

  /** Returns this and its descendants, depth first. */
  List<Node> subtree() {
    List<Node> all = new ArrayList<>();
    for (Deque<Node> left = new ArrayDeque<>(List.of(this)); !left.isEmpty(); ) {
      Node next = left.pop();
      all.add(next);
      for (int i = next.children.size() - 1; i >= 0; i--) {
        left.push(next.children.get(i));
      }
    }
    return all;
  }

  void add(Node child) {
    checkThread();
    link(child);
    if (realm != null && (state == State.PREPARED || state == State.RUNNING)) {
      Realm own = realm;
      own.run.within(() -> own.tree.startLate(child));
    }
  }

  void link(Node child) {
    if (child.parent != null || child.realm != null || child.state != State.NEW) {
      throw new IllegalArgumentException(
          "%s is in a tree already. Remove it from that first, or make a new one."
              .formatted(child.owner.name()));
    }
    // A leaf is nobody's ancestor, which keeps a deep tree linear to build.
    if (child.equals(this) || (!child.children.isEmpty() && child.equals(root()))) {
      throw new IllegalArgumentException(
          "%s cannot be a child of %s: it would be its own ancestor."
              .formatted(child.owner.name(), owner.name()));
    }
    child.changed();
    child.parent = this;
    children.add(child);
    if (realm != null) {
      child.attach(realm);
    }
    if (!child.hearings.isEmpty() || !child.children.isEmpty()) {
      changed();
    }
  }

  void attach(Realm realm) {
    for (Node node : subtree()) {
      node.realm = realm;
      node.wasInApp = true;
    }
  }

  boolean remove(Node child) {
    checkThread();
    if (!equals(child.parent)) {
      return false;
    }
    if (realm != null) {
      Realm own = realm;
      own.run.within(() -> own.tree.remove(child));
    } else {
      child.unlink();
    }
    return true;
  }

  void unlink() {
    if (parent != null) {
      changed();
      parent.children.remove(parent.children.lastIndexOf(this));
      parent = null;
      for (Node node : subtree()) {
        node.realm = null;
        node.state = State.NEW;
        node.life++;
      }
    }
  }

  /** Comes before {@code preInitialize}. */
  void remember() {
    int heard = hearings.size();
    int collected = collectors.size();
    int added = systems.size();
    reset =
        () -> {
          hearings.subList(heard, hearings.size()).clear();
          collectors.subList(collected, collectors.size()).clear();
          systems.subList(added, systems.size()).clear();
        };
  }

  void end() {
    state = State.ENDED;
    life++;
    schedulesNow = false;
    reset.run();
    reset = () -> {};
    changed();
  }

  void post(Object message) {
    checkThread();
    Node root = root();
    if (root.broadcast == null) {
      root.broadcast = new Broadcast(root);
    }
    root.broadcast.post(message, owner);
  }

  boolean isInDelivery() {
    Broadcast known = root().broadcast;
    return known != null && known.isDelivering();
  }

  void listen(Broadcast.Hearing hearing) {
    checkThread();
    hearings.add(hearing);
    changed();
  }

  void collect(Entries.Collector<?> collector) {
    checkThread();
    collectors.add(collector);
    if (state == State.RUNNING) {
      realm().entries.add(collector);
    }
  }

  void schedule(SystemObject system) {
    if (schedulesNow) {
      scheduled.add(realm().world().schedule(system));
    }
    systems.add(system);
  }

  private void changed() {
    Broadcast known = root().broadcast;
    if (known != null) {
      known.forgetRoutes();
    }
  }

  private void checkThread() {
    if (realm != null) {
      realm.checkThread();
    }
  }
}
