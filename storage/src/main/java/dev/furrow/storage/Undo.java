package dev.furrow.storage;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Entities;
import dev.furrow.Entity;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.LongHashSet;

/**
 * Destroys entities whatever their links say, for add-ons that take back what they made. The caller
 * must be a sequential system.
 */
public final class Undo {
  private final Storage storage;

  public Undo(Storage storage) {
    this.storage = storage;
  }

  /** Destroys the living among some distinct entities, and what their links take along. */
  public void destroy(Entities entities) {
    var _ =
        storage.change(() -> {
          LongArrayList handles = new LongArrayList(entities.size());
          for (Entity entity : entities) {
            if (storage.rows().isAlive(entity.bits())) {
              handles.add(entity.bits());
            }
          }
          storage.destruction().destroy(handles, false);
          return handles;
        });
  }

  /** Runs changes. If they throw, it destroys the entities that they spawned, and no others. */
  public void spawnAllOrNone(Runnable changes) {
    LongArrayList outer = storage.index.issued;
    LongArrayList issued = new LongArrayList();
    storage.index.issued = issued;
    try {
      changes.run();
    } catch (RuntimeException | Error failure) {
      takeBack(issued, failure);
      throw failure;
    } finally {
      storage.index.issued = outer;
      if (outer != null) {
        outer.addAll(issued);
      }
    }
  }

  /** Observers may answer with more spawns, which go too. */
  private void takeBack(LongArrayList issued, Throwable failure) {
    for (int round = 0; round < Destruction.MAX_ROUNDS && !issued.isEmpty(); round++) {
      // A failed bulk spawn gives its handles out again.
      LongArrayList spawned =
          issued.distinct().select(storage.rows()::isAlive, new LongArrayList());
      issued.clear();
      attempt(() -> freeOthers(spawned), failure);
      attempt(() -> destroy(INTERNALS.listed(spawned.toArray(), spawned.size())), failure);
    }
  }

  private void freeOthers(LongArrayList spawned) {
    LongHashSet own = LongHashSet.newSet(spawned);
    var _ =
        storage.change(() -> {
          for (LinkType type : storage.catalog().linkTypes()) {
            spawned.each(target -> unlinkOthers(type, target, own));
          }
          return own;
        });
  }

  private void unlinkOthers(LinkType type, long target, LongHashSet own) {
    for (int edge = type.graph.first(LinkGraph.IN, (int) target); edge != 0; ) {
      int next = type.graph.next(LinkGraph.IN, edge);
      long source = type.otherEnd(LinkGraph.IN, edge);
      if (!own.contains(source)) {
        storage.linker().unlink(source, type, target);
      }
      edge = next;
    }
  }

  private static void attempt(Runnable step, Throwable failure) {
    try {
      step.run();
    } catch (RuntimeException | Error later) {
      if (!later.equals(failure)) {
        failure.addSuppressed(later);
      }
    }
  }
}
