package dev.furrow.storage;

import static dev.furrow.storage.LinkGraph.IN;

import dev.furrow.Entity;
import dev.furrow.Link.OnTargetDeath;
import java.util.function.ObjIntConsumer;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.LongHashSet;

/**
 * Destroys entities together with those that their links take along. It lists them all first,
 * breadth first and with no recursion, so a refusal changes nothing and observers see them whole.
 * The caller must hold the gate.
 */
public final class Destruction {
  static final int MAX_ROUNDS = 256;

  private final Storage storage;
  private final EntityIndex index;

  /** By slot, and not by location. All clear between calls. */
  private final RowBits dying = new RowBits(null);

  /** Those whose destruction is under way, further out than a finaliser that is running. */
  private final LongHashSet condemned = new LongHashSet();

  Destruction(Storage storage) {
    this.storage = storage;
    this.index = storage.index;
  }

  /** Returns whether destroying an entity can reach no link, no observer and no finaliser. */
  boolean isPlain() {
    return !storage.finalisers().any() && isUnseen();
  }

  /** Does the same for one living entity. */
  boolean isPlain(long handle) {
    return isUnseen() && condemned.isEmpty() && !storage.finalisers().areDue(handle);
  }

  private boolean isUnseen() {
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
    if (isPlain(handle)) {
      return storage.rows().destroy(handle);
    }
    destroy(LongArrayList.newListWith(handle));
    return true;
  }

  /** Takes distinct, living entities, and adds to the list. */
  void destroy(LongArrayList handles) {
    destroy(handles, true);
  }

  void destroy(LongArrayList handles, boolean mayRefuse) {
    if (!condemned.isEmpty()) {
      var _ = handles.removeIf(condemned::contains);
    }
    boolean finalised = storage.finalisers().any() && finalise(handles, mayRefuse);
    LinkType[] types = storage.catalog().linkTypes();
    try {
      list(types, handles, mayRefuse && !finalised);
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
      mark(handles, false);
    }
    for (int i = 0; i < handles.size(); i++) {
      storage.rows().destroy(handles.get(i));
    }
  }

  /**
   * Runs finalisers, also on what they put under the dying. Once one has run, no link can refuse.
   * Returns whether any did, and leaves the living in the list.
   */
  private boolean finalise(LongArrayList handles, boolean mayRefuse) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
      try {
        list(storage.catalog().linkTypes(), handles, mayRefuse && round == 0);
      } finally {
        mark(handles, false);
      }
      if (!storage.finalisers().areDue(handles)) {
        return round > 0;
      }
      if (round == 0) {
        storage.observers().caller().checkRoomToEdit();
      }
      LongArrayList own = handles.reject(condemned::contains);
      condemned.addAll(own);
      storage.finalisers().run(handles);
      condemned.removeAll(own);
      var _ = handles.removeIf(handle -> index.locate(handle) < 0);
    }
    storage
        .observers()
        .caller()
        .edit(
            Entity.NONE,
            () -> {
              throw new IllegalStateException(
                  "Entities that are being destroyed keep gaining children as they end. Spawn those with no parent.");
            });
    return true;
  }

  /** Adds those that the entities take along, and marks all as dying. */
  private void list(LinkType[] types, LongArrayList handles, boolean mayRefuse) {
    mark(handles, true);
    for (int i = 0; i < handles.size(); i++) {
      takeAlong(types, (int) handles.get(i), handles);
    }
    if (mayRefuse) {
      forEachSurvivingLink(types, handles, this::checkPolicy);
    }
  }

  private void mark(LongArrayList handles, boolean isDying) {
    for (int i = 0; i < handles.size(); i++) {
      dying.put((int) handles.get(i), isDying);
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
