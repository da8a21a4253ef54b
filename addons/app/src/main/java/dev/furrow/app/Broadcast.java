package dev.furrow.app;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Delivers one tree's messages. It keeps a flat list of listeners for each class of message. */
final class Broadcast {
  /** How many messages one post may set off. */
  private static final int MAX_CHAIN = 1_000_000;

  record Hearing(Class<?> type, Subsystem.Listener<?> listener) {}

  /** The listeners of one class, and beside each, its node. */
  private static final class Route {
    final Subsystem.Listener<?>[] listeners;
    final Node[] nodes;
    final int[] lives;

    /** By listener, which call in {@link #tell} is for its class. */
    final int[] sites;

    Route(List<Subsystem.Listener<?>> listeners, List<Node> nodes) {
      this.listeners = listeners.toArray(new Subsystem.Listener<?>[0]);
      this.nodes = nodes.toArray(new Node[0]);
      Map<Class<?>, Integer> classes = new HashMap<>();
      this.sites =
          listeners.stream()
              .mapToInt(each -> classes.computeIfAbsent(each.getClass(), _ -> classes.size()))
              .toArray();
      this.lives = nodes.stream().mapToInt(node -> node.life).toArray();
    }
  }

  private final Node root;
  private final IdentityHashMap<Class<?>, Route> routes = new IdentityHashMap<>();

  /** Each message, and then its sender. */
  private final Deque<Object> waiting = new ArrayDeque<>();

  private boolean delivering;

  /** Whether the tree has changed since this delivery began. */
  private boolean changed;

  private @Nullable Failures failures;

  Broadcast(Node root) {
    this.root = root;
  }

  boolean isDelivering() {
    return delivering;
  }

  void forgetRoutes() {
    changed = true;
    if (!routes.isEmpty()) {
      routes.clear();
    }
  }

  void post(Object message, Subsystem sender) {
    if (delivering) {
      waiting.addLast(message);
      waiting.addLast(sender);
      return;
    }
    delivering = true;
    try {
      deliver(message, sender);
      deliverWaiting();
    } finally {
      delivering = false;
    }
    Failures kept = failures;
    if (kept != null) {
      failures = null;
      kept.report();
    }
  }

  private void deliverWaiting() {
    for (int count = 0; !waiting.isEmpty(); count++) {
      Object message = waiting.removeFirst();
      Subsystem sender = (Subsystem) waiting.removeFirst();
      if (count < MAX_CHAIN) {
        deliver(message, sender);
      } else {
        waiting.clear();
        keep(
            new IllegalStateException(
                "Messages keep setting each other off, and %s from %s is in the chain. Give it a condition that ends it."
                    .formatted(message.getClass().getSimpleName(), sender.name())));
      }
    }
  }

  @SuppressWarnings("unchecked") // A route has only listeners that take its class.
  private void deliver(Object message, Subsystem sender) {
    Route route = routes.get(message.getClass());
    route = route != null ? route : addRoute(message.getClass());
    changed = false;
    Subsystem.Listener<?>[] listeners = route.listeners;
    for (int i = 0; i < listeners.length; i++) {
      if (!changed || route.nodes[i].life == route.lives[i]) {
        try {
          tell(route.sites[i], (Subsystem.Listener<Object>) listeners[i], message, sender);
        } catch (Throwable failure) {
          keep(failure);
        }
      }
    }
  }

  /** The JIT inlines a call that meets one or two classes, so the first few each have their own. */
  @SuppressWarnings("DuplicateBranches")
  private static void tell(
      int site, Subsystem.Listener<Object> listener, Object message, Subsystem sender) {
    switch (site) {
      case 0 -> listener.hear(message, sender);
      case 1 -> listener.hear(message, sender);
      case 2 -> listener.hear(message, sender);
      case 3 -> listener.hear(message, sender);
      default -> listener.hear(message, sender);
    }
  }

  private Route addRoute(Class<?> type) {
    List<Subsystem.Listener<?>> listeners = new ArrayList<>();
    List<Node> nodes = new ArrayList<>();
    for (Node node : root.subtree()) {
      for (Hearing hearing : node.hearings) {
        if (hearing.type.isAssignableFrom(type) && node.state != Node.State.ENDED) {
          listeners.add(hearing.listener);
          nodes.add(node);
        }
      }
    }
    Route route = new Route(listeners, nodes);
    routes.put(type, route);
    return route;
  }

  private void keep(Throwable failure) {
    failures = failures != null ? failures : new Failures();
    failures.add(failure);
  }
}
