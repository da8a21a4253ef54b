package dev.furrow.storage;

import dev.furrow.Entity;
import dev.furrow.spi.Finaliser;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/**
 * Add-ons' work before entities are destroyed. It may change anything, even destroy those entities.
 * The caller must hold the gate.
 */
public final class Finalisers {
  private final Storage storage;
  private final List<Finaliser> all = new ArrayList<>();

  Finalisers(Storage storage) {
    this.storage = storage;
  }

  public void add(Finaliser finaliser, Observers.Caller caller) {
    storage.observers().use(caller);
    storage.destroyAtOnce();
    all.add(finaliser);
  }

  boolean any() {
    return !all.isEmpty();
  }

  boolean areDue(long handle) {
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).isDue(handle)) {
        return true;
      }
    }
    return false;
  }

  boolean areDue(LongArrayList handles) {
    return handles.anySatisfy(this::areDue);
  }

  /** A failure is kept until the change is whole. */
  void run(LongArrayList handles) {
    for (int at = 0; at < handles.size(); at++) {
      long handle = handles.get(at);
      for (int i = 0; i < all.size(); i++) {
        Finaliser finaliser = all.get(i);
        if (storage.locate(handle) >= 0 && finaliser.isDue(handle)) {
          storage.observers().caller().edit(new Entity(handle), () -> finaliser.run(handle));
        }
      }
    }
  }
}
