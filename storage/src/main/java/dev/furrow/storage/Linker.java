package dev.furrow.storage;

import static dev.furrow.storage.LinkGraph.IN;
import static dev.furrow.storage.LinkGraph.OUT;
import static java.util.Objects.requireNonNull;

import dev.furrow.ChildOf;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.storage.Observers.Moment;

/** Makes and removes links, and keeps each source's tag in step. The caller must hold the gate. */
public final class Linker {
  private final Storage storage;
  private final EntityIndex index;
  private final Observers observers;

  Linker(Storage storage) {
    this.storage = storage;
    this.index = storage.index;
    this.observers = storage.observers();
  }

  /** Returns a link's type, or throws if it has none. Any thread may call it. */
  public LinkType typeOf(Link link) {
    requireNonNull(link, "The link is null. Pass a record that implements Link.");
    return storage.catalog().store(link.getClass()).asLinks();
  }

  /** Returns false if either entity is dead. */
  public boolean link(long source, Link link, long target) {
    if (index.locate(source) < 0 || index.locate(target) < 0) {
      return false;
    }
    LinkType type = typeOf(link);
    int edge = type.graph.find((int) source, (int) target);
    if (edge != 0) {
      replace(type, edge, link);
    } else {
      if (link instanceof ChildOf) {
        refuseCycle(type.graph, source, target);
      }
      add(type, source, link, target);
    }
    return true;
  }

  /** Makes one living entity another's child at a position. */
  public boolean setParent(long child, long parent, int position) {
    ChildOf link = new ChildOf();
    LinkGraph graph = typeOf(link).graph;
    int siblings = 0;
    int edge = graph.first(IN, (int) parent);
    for (; edge != 0 && siblings != position; edge = graph.next(IN, edge)) {
      siblings += graph.source(edge) == (int) child ? 0 : 1;
    }
    if (siblings != position) {
      throw new IndexOutOfBoundsException(
          "Entity %s cannot be child number %d of %s. Pass an index from 0 to %d."
              .formatted(new Entity(child), position, new Entity(parent), siblings));
    }
    link(child, link, parent);
    graph.move(graph.find((int) child, (int) parent), position);
    return true;
  }

  /** Returns false if there was no such link. */
  public boolean unlink(long source, LinkType type, long target) {
    boolean alive = index.locate(source) >= 0 && index.locate(target) >= 0;
    int edge = alive ? type.graph.find((int) source, (int) target) : 0;
    if (edge != 0) {
      observers.tell(Moment.REMOVE, type, edge);
      cut(type, edge);
    }
    return edge != 0;
  }

  /** Links a source that already has the tag, with no check and no observer. */
  void join(LinkType type, long source, Link link, long target) {
    type.graph.reserve(index.capacity());
    type.graph.add((int) source, (int) target, type.kept(link));
  }

  /** Removes a link, and tells no observer. */
  void cut(LinkType type, int edge) {
    long source = index.handle(type.graph.source(edge));
    if (type.graph.first(OUT, (int) source) == edge && type.graph.next(OUT, edge) == 0) {
      storage.rows().remove(source, storage.catalog().bundle(type.store.layout().type()));
    } else {
      type.graph.remove(edge);
      type.store.markChanged(index.locate(source), null);
    }
  }

  private void replace(LinkType type, int edge, Link link) {
    observers.tell(Moment.REPLACE, type, edge);
    if (type.store.isWatched() && !link.equals(type.graph.value(edge))) {
      type.store.markChanged(index.locate(index.handle(type.graph.source(edge))), null);
    }
    type.graph.setValue(edge, type.kept(link));
    observers.tell(Moment.SET, type, edge);
  }

  private void add(LinkType type, long source, Link link, long target) {
    LinkGraph graph = type.graph;
    graph.reserve(index.capacity());
    int oldOut = type.shape == Link.Shape.MANY_TO_MANY ? 0 : graph.first(OUT, (int) source);
    int oldIn = type.shape == Link.Shape.ONE_TO_ONE ? graph.first(IN, (int) target) : 0;
    Table before = storage.tableOf(source);
    Parts gained = before.has(type.store) ? Parts.NONE : Parts.tagOf(type).completed(before).made();
    for (int old : new int[] {oldOut, oldIn}) {
      if (old != 0) {
        observers.tell(Moment.REMOVE, type, old);
      }
    }
    if (oldIn != 0) {
      cut(type, oldIn);
    }
    storage.edits().write(source, gained);
    if (oldOut != 0) {
      graph.remove(oldOut);
    }
    join(type, source, link, target);
    type.store.markChanged(index.locate(source), null);
    observers.given(source, before, gained);
    int edge = graph.find((int) source, (int) target);
    observers.tell(Moment.ADD, type, edge);
    observers.tell(Moment.SET, type, edge);
  }

  /**
   * Climbs from the parent, but no further than the child has descendants. So a deep tree is built
   * in linear time from either end.
   */
  private static void refuseCycle(LinkGraph graph, long child, long parent) {
    int root = (int) child;
    int descendant = root;
    for (int ancestor = (int) parent; ancestor != root; ) {
      int up = graph.first(OUT, ancestor);
      descendant = following(graph, descendant, root);
      if (up == 0 || descendant == root) {
        return;
      }
      ancestor = graph.target(up);
    }
    throw new IllegalArgumentException(
        ("Cannot make entity %s a child of %s: it would be its own ancestor, in a cycle. Give the"
                + " lower one another parent first.")
            .formatted(new Entity(child), new Entity(parent)));
  }

  /** Returns the next entity in a depth-first walk of a subtree, or its root after the last. */
  private static int following(LinkGraph graph, int slot, int root) {
    int edge = graph.first(IN, slot);
    while (edge == 0 && slot != root) {
      int up = graph.first(OUT, slot);
      edge = graph.next(IN, up);
      slot = graph.target(up);
    }
    return edge == 0 ? root : graph.source(edge);
  }
}
