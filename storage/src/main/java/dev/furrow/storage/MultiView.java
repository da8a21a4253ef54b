package dev.furrow.storage;

import dev.furrow.Multi;
import dev.furrow.MultiComponent;
import dev.furrow.storage.memory.CellPool;
import java.lang.ref.Reference;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One entity's list. It finds the entity on each call, so it can never reach another's. */
public final class MultiView implements Multi<MultiComponent> {
  private final ListColumn lists;
  private final Storage storage;
  private final long handle;
  private final @Nullable Watch own;

  /** The thread of the system's call that it was made for; null if it came from the world. */
  private final @Nullable Thread grantedTo;

  private boolean expired;

  MultiView(ListColumn lists, long handle, @Nullable Thread grantedTo, @Nullable Watch own) {
    this.lists = lists;
    this.storage = lists.store.storage;
    this.handle = handle;
    this.grantedTo = grantedTo;
    this.own = own;
  }

  public void expire() {
    expired = true;
  }

  @Override
  public int size() {
    try {
      return lists.size(locate());
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public MultiComponent get(int index) {
    try {
      int location = locate();
      return (MultiComponent) lists.get(location, Objects.checkIndex(index, lists.size(location)));
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public void set(int index, MultiComponent value) {
    check(value);
    change(location -> {
      Objects.checkIndex(index, lists.size(location));
      boolean differs = lists.store.isWatched() && !value.equals(lists.get(location, index));
      lists.set(location, index, value);
      return differs;
    });
  }

  @Override
  public void add(int index, MultiComponent value) {
    check(value);
    change(location -> {
      lists.insert(location, Objects.checkIndex(index, lists.size(location) + 1), value);
      return true;
    });
  }

  @Override
  public MultiComponent remove(int index) {
    MultiComponent value = get(index);
    change(location -> {
      lists.remove(location, index);
      return true;
    });
    return value;
  }

  @Override
  public void clear() {
    change(location -> {
      boolean hadValues = lists.size(location) > 0;
      lists.install(location, CellPool.NONE, 0);
      return hadValues;
    });
  }

  @Override
  public Iterator<MultiComponent> iterator() {
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < size();
      }

      @Override
      public MultiComponent next() {
        if (!hasNext()) {
          throw new NoSuchElementException("The list has only " + size() + " values.");
        }
        return get(next++);
      }
    };
  }

  @Override
  public String toString() {
    return lists.toList(locate()).toString();
  }

  private void check(MultiComponent value) {
    lists.store.checkType(value);
    lists.store.check(value);
  }

  /**
   * @param change takes the location, and returns whether the list is now different
   */
  private void change(IntPredicate change) {
    Gate.Lease lease = grantedTo == null ? storage.gate().enterOrNest(Storage.READ_ONLY) : null;
    try {
      int location = locate();
      if (change.test(location)) {
        lists.store.markWritten(storage.chunks.at(location));
        lists.store.markChanged(location, own);
      }
    } finally {
      if (lease != null) {
        lease.exit();
      }
    }
  }

  private int locate() {
    if (grantedTo == null) {
      lists.store.checkReadInTick();
    } else if (expired || grantedTo != Thread.currentThread()) {
      throw new IllegalStateException(
          "This Multi was kept after its system's call, or passed to another thread. Copy the"
              + " values out, or call the world's multi().");
    }
    int location = storage.index.locate(handle);
    if (lists.store.blockAt(location) == null) {
      throw storage.lacks(handle, "get %s from", lists.store.layout());
    }
    return location;
  }
}
