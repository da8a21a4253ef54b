package dev.furrow.storage;

import static java.util.Objects.requireNonNull;

import dev.furrow.Entity;
import dev.furrow.Observer;
import dev.furrow.Subscription;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One world's observers, and the order in which a change reaches them: component by component, by
 * type name, and for each in the order registered. The caller must hold the gate.
 */
public final class Observers {
  /** When an observer is called. */
  public enum Moment {
    ADD("onAdd"),
    SET("onSet"),
    REPLACE("onReplace"),
    REMOVE("onRemove"),
    DESTROY("onDestroy");

    private final String method;

    Moment(String method) {
      this.method = method;
    }
  }

  /** Gives observers their commands, which storage knows nothing of. */
  public interface Caller {
    /** Calls an observer. It keeps any failure until the change is whole. */
    void call(Observation observation, Entity entity, Object value);

    /** Makes a direct change, and then applies what its observers ask for. */
    <T> T around(Supplier<T> change);

    /**
     * Calls code that may change the world at once. It keeps any failure, as {@link #call} does.
     */
    void edit(Entity subject, Runnable code);

    /** Throws if such calls are nested too deep for one more. */
    void checkRoomToEdit();
  }

  /** One observer's place. */
  public final class Observation implements Subscription {
    private final Moment moment;
    private final @Nullable Store store;
    private final Observer<Object> observer;
    private final String name;
    private boolean cancelled;

    private Observation(Moment moment, @Nullable Store store, Observer<Object> observer) {
      this.moment = moment;
      this.store = store;
      this.observer = observer;
      this.name = moment.method + "(" + (store == null ? "" : store.layout().name()) + ")";
    }

    public String name() {
      return name;
    }

    public Observer<Object> observer() {
      return observer;
    }

    @Override
    public void cancel() {
      if (!cancelled && !storage.gate().isClosed()) {
        var _ = storage.use(NOT_IN_PARALLEL, () -> update(this, false));
      }
    }
  }

  private static final String NOT_IN_PARALLEL =
      "A parallel() system cannot add or cancel observers. Remove parallel().";

  private final Storage storage;
  private Observation[] ofDestroy = {};
  private @Nullable Caller caller;
  private int count;

  /** How many observations destroying an entity can reach. */
  private int ofEndings;

  /** The types that hold objects, once for each observer of their replacement. */
  private final List<Class<?>> withObjects = new ArrayList<>();

  /** Null but while a system that returns one of those runs. */
  @Nullable HeldObjects heldObjects;

  Observers(Storage storage) {
    this.storage = storage;
  }

  /**
   * Adds an observer. Any thread may call it.
   *
   * @param type null for {@link Moment#DESTROY}
   */
  public Subscription add(
      Moment moment, @Nullable Class<?> type, Observer<Object> observer, Caller caller) {
    return storage.use(
        NOT_IN_PARALLEL,
        () -> {
          Store store = type == null ? null : storage.catalog().store(type);
          if (store != null && store.lists != null) {
            throw new IllegalArgumentException(
                ("%s is a multi-component, which has no one value to observe. Use a system with"
                        + " added(), changed() or Removed.")
                    .formatted(store.layout().name()));
          }
          use(caller);
          storage.destroyAtOnce();
          return update(new Observation(moment, store, observer), true);
        });
  }

  void use(Caller caller) {
    this.caller = caller;
  }

  Caller caller() {
    return requireNonNull(caller);
  }

  <T> T around(Supplier<T> change) {
    return caller == null ? change.get() : caller.around(change);
  }

  boolean any() {
    return count > 0;
  }

  /** Returns whether any observer hears of removals or of destroyed entities. */
  public boolean seeEndings() {
    return ofEndings > 0;
  }

  /** Returns whether {@link #seeObjectsOf} holds for any type. */
  public boolean seeObjects() {
    return !withObjects.isEmpty();
  }

  /** Returns whether a type holds objects, and an observer hears when they are replaced. */
  public boolean seeObjectsOf(Class<?> type) {
    return withObjects.contains(type);
  }

  /** Tells of every entity as if it were about to be destroyed, and changes nothing. */
  public void closing() {
    for (Table table : storage.tables().inStorageOrder()) {
      for (TableChunk chunk : table.chunks) {
        for (int row = 0; row < chunk.count; row++) {
          removing(chunk.handle(row), table, null);
        }
      }
    }
  }

  /** Tells of a value that is about to go by other means than a removal. */
  public void losing(Store store, long handle) {
    tell(Moment.REMOVE, store, handle);
  }

  /** Tells of a value that a system's result has replaced. */
  void replaced(Store store, long handle, Object old) {
    for (Observation observation : store.observations) {
      if (observation.moment == Moment.REPLACE) {
        call(observation, handle, old);
      }
    }
  }

  /** Comes after a spawn. */
  void born(long handle) {
    if (any()) {
      for (Store store : storage.tableOf(handle).stores) {
        tell(Moment.ADD, store, handle);
        tell(Moment.SET, store, handle);
      }
    }
  }

  /** Comes before parts are given to an entity of a table. A link's tag is no news. */
  void replacing(long handle, Table before, Parts parts) {
    for (int i = 0; any() && i < before.stores.length; i++) {
      Store store = before.stores[i];
      if (heldObjects != null) {
        heldObjects.setting(store, handle);
      }
      if (store.observations.length != 0
          && store.links == null
          && parts.replaces(store, storage.index.locate(handle))) {
        tell(Moment.REPLACE, store, handle);
      }
    }
  }

  /** Comes after parts were given to an entity that was of a table. */
  void given(long handle, Table before, Parts parts) {
    if (any()) {
      for (int i = 0; heldObjects != null && i < before.stores.length; i++) {
        if (parts.has(before.stores[i])) {
          heldObjects.set(before.stores[i], handle);
        }
      }
      for (Store store : storage.tableOf(handle).stores) {
        if (store.observations.length != 0 && store.links == null && parts.has(store)) {
          if (!before.has(store)) {
            tell(Moment.ADD, store, handle);
          }
          tell(Moment.SET, store, handle);
        }
      }
    }
  }

  /** Comes before an entity goes to another table, or with none, dies. */
  void removing(long handle, Table before, @Nullable Table after) {
    if (!seeEndings()) {
      return;
    }
    if (after == null) {
      for (Observation observation : ofDestroy) {
        call(observation, handle, Entity.NONE);
      }
    }
    for (Store store : before.stores) {
      if (after == null || !after.has(store)) {
        tell(Moment.REMOVE, store, handle);
      }
    }
  }

  /** Tells of one link. */
  void tell(Moment moment, LinkType links, int edge) {
    for (Observation observation : links.store.observations) {
      if (observation.moment == moment) {
        call(observation, storage.index.handle(links.graph.source(edge)), links.graph.value(edge));
      }
    }
  }

  private void tell(Moment moment, Store store, long handle) {
    LinkType links = store.links;
    if (links != null && store.observations.length != 0) {
      int edge = links.graph.first(LinkGraph.OUT, (int) handle);
      for (; edge != 0; edge = links.graph.next(LinkGraph.OUT, edge)) {
        tell(moment, links, edge);
      }
      return;
    }
    for (Observation observation : store.observations) {
      if (observation.moment == moment) {
        call(observation, handle, store.valueAt(storage.index.locate(handle)));
      }
    }
  }

  private void call(Observation observation, long handle, Object value) {
    if (!observation.cancelled) {
      caller().call(observation, new Entity(handle), value);
    }
  }

  private Observation update(Observation observation, boolean present) {
    Store store = observation.store;
    List<Observation> all =
        new ArrayList<>(List.of(store == null ? ofDestroy : store.observations));
    var _ = present ? all.add(observation) : all.remove(observation);
    observation.cancelled = !present;
    count += present ? 1 : -1;
    if (observation.moment == Moment.REMOVE || observation.moment == Moment.DESTROY) {
      ofEndings += present ? 1 : -1;
    }
    if (store == null) {
      ofDestroy = all.toArray(new Observation[0]);
    } else {
      store.observations = all.toArray(new Observation[0]);
      storage.catalog().review(store);
      if (observation.moment == Moment.REPLACE && store.layout().references() > 0) {
        Class<?> type = store.layout().type();
        var _ = present ? withObjects.add(type) : withObjects.remove(type);
      }
    }
    return observation;
  }
}
