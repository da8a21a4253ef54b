package dev.furrow.storage;

import static dev.furrow.spi.Internals.INTERNALS;
import static dev.furrow.storage.LinkGraph.IN;
import static dev.furrow.storage.LinkGraph.OUT;

import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.Links;
import java.util.NoSuchElementException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One type of link in one world. Any thread that may read the world may read it. */
public final class LinkType extends RowState implements Links<Link> {
  final Store store;
  final LinkGraph graph;
  final Link.Shape shape;
  final Link.OnTargetDeath onTargetDeath;

  private final Storage storage;
  private final boolean hasFields;

  /** Stands for every link of a type with no fields. */
  private @Nullable Link shared;

  LinkType(Store store) {
    super(store);
    Class<?> type = store.layout().type();
    Link.Rules rules = type.getAnnotation(Link.Rules.class);
    this.store = store;
    this.storage = store.storage;
    this.shape = rules == null ? Link.Shape.MANY_TO_MANY : rules.shape();
    this.onTargetDeath = rules == null ? Link.OnTargetDeath.UNLINK : rules.onTargetDeath();
    this.graph = new LinkGraph(shape == Link.Shape.MANY_TO_MANY);
    this.hasFields = type.getRecordComponents().length > 0;
  }

  @Override
  public boolean has(Entity source, Entity target) {
    return edge(source, target) != 0;
  }

  @Override
  public Link get(Entity source, Entity target) {
    int edge = edge(source, target);
    if (edge == 0) {
      throw new NoSuchElementException(
          "Entity %s has no %s link to %s. Check has() first."
              .formatted(source, store.layout().name(), target));
    }
    return graph.value(edge);
  }

  @Override
  public Entity target(Entity source) {
    int edge = first(OUT, source);
    return edge == 0 ? Entity.NONE : new Entity(otherEnd(OUT, edge));
  }

  @Override
  public Entity source(Entity target) {
    int edge = first(IN, target);
    return edge == 0 ? Entity.NONE : new Entity(otherEnd(IN, edge));
  }

  @Override
  public Entities targets(Entity source) {
    return otherEnds(OUT, source);
  }

  @Override
  public Entities sources(Entity target) {
    return otherEnds(IN, target);
  }

  @Override
  public void forEachTarget(Entity source, BiConsumer<Entity, ? super Link> action) {
    forEach(OUT, source, action);
  }

  @Override
  public void forEachSource(Entity target, BiConsumer<Entity, ? super Link> action) {
    forEach(IN, target, action);
  }

  /** Returns the record to keep for a link. */
  Link kept(Link value) {
    if (hasFields || shared == null) {
      shared = hasFields ? null : value;
      return value;
    }
    return shared;
  }

  long otherEnd(int side, int edge) {
    return storage.index.handle(side == OUT ? graph.target(edge) : graph.source(edge));
  }

  @Override
  void drop(int location, long handle) {
    for (int edge = graph.first(OUT, (int) handle);
        edge != 0;
        edge = graph.first(OUT, (int) handle)) {
      graph.remove(edge);
    }
  }

  private void forEach(int side, Entity entity, BiConsumer<Entity, ? super Link> action) {
    long version = graph.version();
    for (int edge = first(side, entity); edge != 0; edge = graph.next(side, edge)) {
      action.accept(new Entity(otherEnd(side, edge)), graph.value(edge));
      if (graph.version() != version) {
        throw new IllegalStateException(
            "%s links changed while they were gone through. Loop over targets() or sources()."
                .formatted(store.layout().name()));
      }
    }
  }

  private int edge(Entity source, Entity target) {
    boolean targetIsLinked = first(IN, target) != 0;
    return first(OUT, source) != 0 && targetIsLinked
        ? graph.find((int) source.bits(), (int) target.bits())
        : 0;
  }

  private int first(int side, Entity entity) {
    return storage.isAlive(entity) ? graph.first(side, (int) entity.bits()) : 0;
  }

  private Entities otherEnds(int side, Entity entity) {
    int edge = first(side, entity);
    long[] handles = new long[edge == 0 ? 0 : graph.count(side, (int) entity.bits())];
    for (int i = 0; edge != 0; edge = graph.next(side, edge)) {
      handles[i++] = otherEnd(side, edge);
    }
    return INTERNALS.listed(handles, handles.length);
  }
}
