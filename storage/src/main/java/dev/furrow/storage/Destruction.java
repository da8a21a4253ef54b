package dev.furrow.storage;

import static dev.furrow.storage.LinkGraph.IN;

import dev.furrow.Entity;
import dev.furrow.Link.OnTargetDeath;
import java.util.function.ObjIntConsumer;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/**
 * Destroys entities together with those that their links take along. It lists them all first,
 * breadth first and with no recursion, so a refusal changes nothing and observers see them whole.
 * The caller must hold the gate.
 */
public final class Destruction {
  private final Storage storage;
  private final EntityIndex index;

  /** By slot, and not by location. All clear between calls. */
  private final RowBits dying = new RowBits(null);

  Destruction(Storage storage) {
    this.storage = storage;
    this.index = storage.index;
  }

  /** Returns whether destroying an entity can reach no link and no observer. */
  boolean isPlain() {
    for (LinkType type : storage.catalog().linkTypes()) {
      if (!type.graph.isEmpty()) {
        return false;
      }
    }
    return !storage.observers().seeEndings();
  }

  /** Returns false if the entity is dead. */
  boolean destroy(long handle) {
    if (index.locate(handle) < 0) {
      return false;
    }
    destroy(LongArrayList.newListWith(handle));
    return true;
  }

  /** Takes distinct, living entities, and adds to the list. */
  void destroy(LongArrayList handles) {
    LinkType[] types = storage.catalog().linkTypes();
    try {
      for (int i = 0; i < handles.size(); i++) {
        dying.put((int) handles.get(i), true);
      }
      for (int i = 0; i < handles.size(); i++) {
        takeAlong(types, (int) handles.get(i), handles);
      }
      forEachSurvivingLink(types, handles, this::checkPolicy);
      if (storage.observers().seeEndings()) {
        for (int i = 0; i < handles.size(); i++) {
          storage.observers().removing(handles.get(i), storage.tableOf(handles.get(i)), null);
        }
        forEachSurvivingLink(
            types,
            handles,
            (type, edge) -> storage.observers().tell(Observers.Moment.REMOVE, type, edge));
      }
      // A source that loses its last link moves to another table.
      storage.allocator.setOverdrawing(true);
      forEachSurvivingLink(types, handles, storage.linker()::cut);
    } finally {
      storage.allocator.setOverdrawing(false);
      for (int i = 0; i < handles.size(); i++) {
        dying.put((int) handles.get(i), false);
      }
    }
    for (int i = 0; i < handles.size(); i++) {
      storage.rows().destroy(handles.get(i));
    }
  }

  private void takeAlong(LinkType[] types, int slot, LongArrayList handles) {
    for (LinkType type : types) {
      int edge =
          type.onTargetDeath == OnTargetDeath.DESTROY_SOURCE ? type.graph.first(IN, slot) : 0;
      for (; edge != 0; edge = type.graph.next(IN, edge)) {
        int source = type.graph.source(edge);
        if (!dying.get(source)) {
          handles.add(index.handle(source));
          dying.put(source, true);
        }
      }
    }
  }

  /**
   * Passes on each link from an entity that lives on to one that dies. The action may remove it.
   */
  private void forEachSurvivingLink(
      LinkType[] types, LongArrayList handles, ObjIntConsumer<LinkType> action) {
    for (LinkType type : types) {
      if (type.onTargetDeath == OnTargetDeath.DESTROY_SOURCE) {
        continue;
      }
      for (int i = 0; i < handles.size(); i++) {
        for (int edge = type.graph.first(IN, (int) handles.get(i)); edge != 0; ) {
          int next = type.graph.next(IN, edge);
          if (!dying.get(type.graph.source(edge))) {
            action.accept(type, edge);
          }
          edge = next;
        }
      }
    }
  }

  private void checkPolicy(LinkType type, int edge) {
    if (type.onTargetDeath == OnTargetDeath.REFUSE) {
      throw new IllegalStateException(
          "Cannot destroy entity %s: the %s link from %s refuses. Unlink it, or destroy that first."
              .formatted(
                  new Entity(type.otherEnd(LinkGraph.OUT, edge)),
                  type.store.layout().name(),
                  new Entity(type.otherEnd(IN, edge))));
    }
  }
}
