package dev.furrow.storage;

import dev.furrow.Component;
import dev.furrow.archetype.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The objects that entities held when a system began, for the types that have an {@code onReplace}
 * observer. Loops write results with no call, so comparing is the only way to find the objects that
 * they let go. No row may move while it is open, and the caller must hold the gate.
 */
public final class HeldObjects implements AutoCloseable {
  private record Place(Store store, TableChunk chunk) {}

  private final Storage storage;
  private final Observers observers;
  private final Map<Place, Held> held = new LinkedHashMap<>();

  /** A system that runs inside another shares that one's record. */
  private int users;

  private HeldObjects(Storage storage) {
    this.storage = storage;
    this.observers = storage.observers();
    for (Table table : storage.tables().inStorageOrder()) {
      for (TableChunk chunk : table.chunks) {
        for (Store store : table.stores) {
          if (observers.seeObjectsOf(store.layout().type())) {
            held.put(new Place(store, chunk), new Held(store, chunk));
          }
        }
      }
    }
  }

  /** Comes before a system that returns such a type. */
  public static HeldObjects open(Storage storage) {
    storage.settle();
    HeldObjects objects = storage.observers().heldObjects;
    if (objects == null) {
      objects = new HeldObjects(storage);
      storage.observers().heldObjects = objects;
    } else {
      objects.tellAll();
    }
    objects.users++;
    return objects;
  }

  /** Tells the observers of each value that has lost an object. */
  @Override
  public void close() {
    try {
      tellAll();
    } finally {
      if (--users == 0) {
        observers.heldObjects = null;
      }
    }
  }

  /** Comes before a call sets a value, which may be one that a result has already replaced. */
  void setting(Store store, long handle) {
    int location = storage.index.locate(handle);
    Held values = held.get(new Place(store, storage.chunks.at(location)));
    if (values != null) {
      values.tellIfReplaced(Location.row(location));
    }
  }

  /** Comes after it. The call has told the observers itself. */
  void set(Store store, long handle) {
    int location = storage.index.locate(handle);
    Held values = held.get(new Place(store, storage.chunks.at(location)));
    if (values != null) {
      values.note(Location.row(location));
    }
  }

  private void tellAll() {
    for (Held values : held.values()) {
      for (int row = 0; row < values.chunk.count; row++) {
        values.tellIfReplaced(row);
      }
    }
  }

  /** One type's values in one chunk. */
  private final class Held {
    final TableChunk chunk;
    private final Store store;
    private final int width;
    private final List<Component> values = new ArrayList<>();
    private final @Nullable Object[] objects;

    Held(Store store, TableChunk chunk) {
      this.store = store;
      this.chunk = chunk;
      this.width = store.layout().references();
      this.objects = Arrays.copyOf(store.objects(chunk.id), chunk.count * width);
      for (int row = 0; row < chunk.count; row++) {
        values.add(store.valueAt(chunk.location(row)));
      }
    }

    void note(int row) {
      values.set(row, store.valueAt(chunk.location(row)));
      System.arraycopy(store.objects(chunk.id), row * width, objects, row * width, width);
    }

    void tellIfReplaced(int row) {
      @Nullable Object[] now = store.objects(chunk.id);
      for (int at = row * width; at < (row + 1) * width; at++) {
        if (differ(objects[at], now[at])) {
          Component old = values.get(row);
          note(row);
          observers.replaced(store, chunk.handle(row), old);
          return;
        }
      }
    }

    /** A record's fields go by equality, since a load does not keep the identity of values. */
    @SuppressWarnings("ReferenceEquality")
    private boolean differ(@Nullable Object before, @Nullable Object now) {
      return store.layout().kind() == Layout.Kind.OBJECT
          ? before != now
          : !Objects.equals(before, now);
    }
  }
}
