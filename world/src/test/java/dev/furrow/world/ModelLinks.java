package dev.furrow.world;

import dev.furrow.ChildOf;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.Link.Shape;
import dev.furrow.world.ModelObservers.Moment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The {@link Model}'s links: for each end and type, a list in the order linked. */
final class ModelLinks {
  record Edge(Entity source, Class<?> type, Entity target) {}

  private record End(Entity entity, Class<?> type) {}

  private final Model model;
  private final Map<Edge, Link> values = new HashMap<>();
  private final Map<End, List<Edge>> outgoing = new HashMap<>();
  private final Map<End, List<Edge>> incoming = new HashMap<>();

  ModelLinks(Model model) {
    this.model = model;
  }

  List<Edge> from(Entity source, Class<?> type) {
    return List.copyOf(outgoing.getOrDefault(new End(source, type), List.of()));
  }

  List<Edge> to(Entity target, Class<?> type) {
    return List.copyOf(incoming.getOrDefault(new End(target, type), List.of()));
  }

  Link valueOf(Edge edge) {
    return values.get(edge);
  }

  Entity parent(Entity child) {
    return from(child, ChildOf.class).stream().map(Edge::target).findFirst().orElse(Entity.NONE);
  }

  List<Entity> children(Entity parent) {
    return to(parent, ChildOf.class).stream().map(Edge::source).toList();
  }

  /** Returns an entity, its parent, and so on. */
  List<Entity> lineOf(Entity entity) {
    return Stream.iterate(entity, model::isAlive, this::parent).toList();
  }

  void link(Entity source, Link link, Entity target) {
    Edge edge = new Edge(source, link.getClass(), target);
    ModelRefusal.refuseIf(
        !model.isAlive(source)
            || !model.isAlive(target)
            || (link instanceof ChildOf && lineOf(target).contains(source)),
        IllegalArgumentException.class);
    if (values.containsKey(edge)) {
      model.observers.tell(Moment.REPLACE, edge);
      if (!link.equals(values.put(edge, link))) {
        model.news.changed(source, edge.type);
      }
    } else {
      add(edge, link);
    }
    model.observers.tell(Moment.SET, edge);
  }

  void setParent(Entity child, Entity parent, int index) {
    ModelRefusal.refuseIf(
        !model.isAlive(child) || !model.isAlive(parent), IllegalArgumentException.class);
    long siblings = children(parent).stream().filter(e -> !e.equals(child)).count();
    ModelRefusal.refuseIf(index < 0 || index > siblings, IndexOutOfBoundsException.class);
    link(child, new ChildOf(), parent);
    Edge edge = new Edge(child, ChildOf.class, parent);
    List<Edge> edges = incoming.get(new End(parent, ChildOf.class));
    edges.remove(edge);
    edges.add(index, edge);
  }

  boolean unlink(Edge edge) {
    boolean exists = values.containsKey(edge);
    if (exists) {
      model.observers.tell(Moment.REMOVE, edge);
      cut(edge);
    }
    return exists;
  }

  /** Notes a link whose source has the tag. */
  void join(Edge edge, Link link) {
    values.put(edge, link);
    outgoing.computeIfAbsent(new End(edge.source, edge.type), _ -> new ArrayList<>()).add(edge);
    incoming.computeIfAbsent(new End(edge.target, edge.type), _ -> new ArrayList<>()).add(edge);
  }

  /** Undoes {@link #join}. */
  void forget(Edge edge) {
    values.remove(edge);
    outgoing.get(new End(edge.source, edge.type)).remove(edge);
    incoming.get(new End(edge.target, edge.type)).remove(edge);
  }

  /** Takes a link away, and with its source's last, the tag. */
  void cut(Edge edge) {
    forget(edge);
    model.news.changed(edge.source, edge.type);
    if (from(edge.source, edge.type).isEmpty()) {
      model.erase(edge.source, List.of(edge.type));
    }
  }

  private void add(Edge edge, Link link) {
    Shape shape = ModelParts.shapeOf(edge.type);
    List<Edge> own = shape == Shape.MANY_TO_MANY ? List.of() : from(edge.source, edge.type);
    List<Edge> rivals = shape == Shape.ONE_TO_ONE ? to(edge.target, edge.type) : List.of();
    Set<Class<?>> before = model.typesOf(edge.source);
    Map<Class<?>, Object> gained = Model.completed(Map.of(edge.type, Model.LINKED), before);
    own.forEach(old -> model.observers.tell(Moment.REMOVE, old));
    rivals.forEach(this::unlink);
    own.forEach(this::forget);
    model.write(edge.source, gained);
    join(edge, link);
    model.news.changed(edge.source, edge.type);
    gained.remove(edge.type);
    model.observers.given(edge.source, before, gained.keySet());
    model.observers.tell(Moment.ADD, edge);
  }
}
