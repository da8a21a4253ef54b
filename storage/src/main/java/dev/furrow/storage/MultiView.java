package dev.furrow.storage;

import dev.furrow.Multi;
import dev.furrow.MultiComponent;
import dev.furrow.storage.memory.CellPool;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One entity's list, for one thread at a time. It finds the entity on each call, so it can never
 * reach another's; except in a parallel system, where nothing else can change the list.
 */
public final class MultiView implements Multi<MultiComponent> {
  private final ListColumn lists;
  private final Storage storage;
  private final long handle;
  private final @Nullable Watch own;

  /** The thread of the system's call that it was made for; null if it came from the world. */
  private final @Nullable Thread grantedTo;

  private final boolean exclusive;
  private boolean expired;

  // Where the list was when last found.
  private int location = Location.NOWHERE;
  private int size;
  private long place;
  private MemorySegment page = MemorySegment.NULL;

  MultiView(ListColumn lists, long handle, @Nullable Thread grantedTo, @Nullable Watch own) {
    this.lists = lists;
    this.storage = lists.store.storage;
    this.handle = handle;
    this.grantedTo = grantedTo;
    this.own = own;
    this.exclusive = grantedTo != null && storage.gate().phase() == Gate.Phase.PARALLEL;
  }

  public void expire() {
    expired = true;
  }

  @Override
  public int size() {
    try {
      find();
      return size;
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public MultiComponent get(int index) {
    try {
      find();
      return (MultiComponent) lists.get(page, place, Objects.checkIndex(index, size));
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Override
  public void set(int index, MultiComponent value) {
    check(value);
    change(() -> lists.set(location, Objects.checkIndex(index, size), value));
  }

  @Override
  public void add(int index, MultiComponent value) {
    check(value);
    change(() -> {
      lists.insert(location, Objects.checkIndex(index, size + 1), value);
      return true;
    });
  }

  @Override
  public MultiComponent remove(int index) {
    MultiComponent value = get(index);
    change(() -> {
      lists.remove(location, index);
      return true;
    });
    return value;
  }

  @Override
  public void clear() {
    change(() -> {
      boolean hadValues = size > 0;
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
    find();
    return lists.toList(location).toString();
  }

  private void check(MultiComponent value) {
    lists.store.checkType(value);
    lists.store.check(value);
  }

  /**
   * @param change returns whether the list is now different
   */
  private void change(BooleanSupplier change) {
    Gate.Lease lease = grantedTo == null ? storage.gate().enterOrNest(Storage.READ_ONLY) : null;
    try {
      find();
      if (change.getAsBoolean()) {
        lists.store.markWritten(storage.chunks.at(location));
        lists.store.markChanged(location, own);
      }
    } finally {
      location = Location.NOWHERE;
      if (lease != null) {
        lease.exit();
      }
    }
  }

  private void find() {
    if (grantedTo == null) {
      lists.store.checkReadInTick();
    } else if (expired || grantedTo != Thread.currentThread()) {
      throw new IllegalStateException(
          "This Multi was kept after its system's call, or passed to another thread. Copy the"
              + " values out, or call the world's multi().");
    }
    if (exclusive && location != Location.NOWHERE) {
      return;
    }
    location = storage.index.locate(handle);
    if (lists.store.blockAt(location) == null) {
      throw storage.lacks(handle, "get %s from", lists.store.layout());
    }
    size = lists.size(location);
    place = lists.place(location);
    page = size == 0 ? MemorySegment.NULL : lists.pool.memory(place);
  }
}
