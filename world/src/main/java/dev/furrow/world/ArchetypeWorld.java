package dev.furrow.world;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Components;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Inbox;
import dev.furrow.Link;
import dev.furrow.Links;
import dev.furrow.Multi;
import dev.furrow.MultiComponent;
import dev.furrow.Name;
import dev.furrow.Observer;
import dev.furrow.Prefab;
import dev.furrow.Query;
import dev.furrow.Subscription;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import dev.furrow.archetype.BundleLayout;
import dev.furrow.query.Filters;
import dev.furrow.scheduler.Scheduler;
import dev.furrow.spi.Engine;
import dev.furrow.spi.Term;
import dev.furrow.storage.BulkSpawn;
import dev.furrow.storage.Copier;
import dev.furrow.storage.Gate;
import dev.furrow.storage.Names;
import dev.furrow.storage.Observers.Moment;
import dev.furrow.storage.Parts;
import dev.furrow.storage.Resources;
import dev.furrow.storage.Storage;
import dev.furrow.storage.Store;
import dev.furrow.storage.events.Events;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** A world. Its parts check which thread calls them, and when. */
final class ArchetypeWorld implements World {
  private static final String NOT_IN_PARALLEL =
      "A parallel() system cannot make this call. Use its parameters, or remove parallel().";

  Storage storage;
  private Filters filters;
  private Events events;
  private volatile Scheduler scheduler;
  private final long seed;

  ArchetypeWorld(Engine.Settings settings) {
    storage = new Storage(settings.memoryLimit());
    filters = new Filters(storage);
    events = new Events(settings.eventBacklog());
    scheduler = new Scheduler(storage, filters, events, settings.threads(), settings.simd());
    seed = settings.seed();
  }

  @Override
  public Entity spawn(Bundle... parts) {
    return storage.spawn(parts);
  }

  @Override
  public Entities spawn(int count, IntFunction<? extends Bundle> parts) {
    return storage.spawn(count, parts);
  }

  @Override
  public Entity spawn(Prefab prefab, Bundle... overrides) {
    return storage.change(
        () -> new Entity(BulkSpawn.oneOfPrefab(storage, prefab, parts(overrides))));
  }

  @Override
  public Entities spawn(Prefab prefab, int count) {
    BulkSpawn.check(count);
    return storage.change(() -> BulkSpawn.ofPrefab(storage, count, prefab, null));
  }

  @Override
  public Entities spawn(Prefab prefab, int count, IntFunction<? extends Bundle> overrides) {
    BulkSpawn.check(count, overrides);
    return storage.change(() -> BulkSpawn.ofPrefab(storage, count, prefab, overrides));
  }

  @Override
  public Entity copy(Entity entity, Bundle... overrides) {
    return storage.change(
        () -> new Entity(Copier.copy(storage, storage.living(entity, "copy"), parts(overrides))));
  }

  @Override
  public boolean destroy(Entity entity) {
    return storage.destroy(entity);
  }

  @Override
  public void clear() {
    query().includeDisabled().destroy();
  }

  @Override
  public boolean isAlive(Entity entity) {
    return storage.isAlive(entity);
  }

  @Override
  public long count() {
    return storage.count();
  }

  @Override
  public void set(Entity entity, Bundle... parts) {
    storage.set(entity, parts);
  }

  @Override
  public boolean add(Entity entity, Class<? extends Component> type) {
    return storage.change(() -> {
      Store store = store(type);
      long handle = storage.living(entity, "add " + store.layout().name() + " to");
      return !store.has(entity) && storage.edits().set(handle, Parts.byDefault(store));
    });
  }

  @Override
  public boolean remove(Entity entity, Class<? extends Bundle> type) {
    return storage.remove(entity, type);
  }

  @Override
  public boolean has(Entity entity, Class<? extends Component> type) {
    return components(type).has(entity);
  }

  @Override
  public <T extends Component> T get(Entity entity, Class<T> type) {
    return components(type).get(entity);
  }

  @Override
  @SuppressWarnings("unchecked") // A store gives and takes only the class that it was made for.
  public <T extends Component> Components<T> components(Class<T> type) {
    return (Components<T>) store(type);
  }

  @Override
  @SuppressWarnings("unchecked") // The same holds for its lists.
  public <T extends MultiComponent> Multi<T> multi(Entity entity, Class<T> type) {
    return (Multi<T>) store(type).asLists().view(Storage.bits(entity));
  }

  @Override
  public Query query(Class<?>... components) {
    Term with = Term.of(Term.Role.WITH, components);
    return Query.of(filters.select(with.types().isEmpty() ? List.of() : List.of(with)));
  }

  @Override
  public Optional<Entity> find(String name) {
    Name checked = new Name(name);
    return storage.use(NOT_IN_PARALLEL, () -> Names.of(storage).find(checked.text()));
  }

  @Override
  public Optional<Entity> find(Entity parent, String name) {
    Name checked = new Name(name);
    return storage.use(NOT_IN_PARALLEL, () -> Names.of(storage).find(parent, checked.text()));
  }

  @Override
  public void disable(Entity entity) {
    storage.setEnabled(entity, false);
  }

  @Override
  public void disable(Entity entity, Class<? extends Component> type) {
    components(type).disable(entity);
  }

  @Override
  public void enable(Entity entity) {
    storage.setEnabled(entity, true);
  }

  @Override
  public void enable(Entity entity, Class<? extends Component> type) {
    components(type).enable(entity);
  }

  @Override
  public boolean isEnabled(Entity entity) {
    storage.gate().checkRead();
    return storage.toggles().isEnabled(Storage.bits(entity));
  }

  @Override
  public boolean isEnabled(Entity entity, Class<? extends Component> type) {
    return components(type).isEnabled(entity);
  }

  @Override
  public void link(Entity source, Link link, Entity target) {
    storage.change(() ->
        storage
            .linker()
            .link(storage.living(source, "link from"), link, storage.living(target, "link to")));
  }

  @Override
  public boolean unlink(Entity source, Class<? extends Link> type, Entity target) {
    return storage.change(() ->
        storage.linker().unlink(Storage.bits(source), store(type).asLinks(), Storage.bits(target)));
  }

  @Override
  @SuppressWarnings("unchecked") // A type of link holds only records of its class.
  public <T extends Link> Links<T> links(Class<T> type) {
    return (Links<T>) store(type).asLinks();
  }

  @Override
  public void setParent(Entity child, Entity parent, int index) {
    storage.change(() ->
        storage
            .linker()
            .setParent(
                storage.living(child, "link from"), storage.living(parent, "link to"), index));
  }

  @Override
  public <T extends Component> Subscription onAdd(Class<T> type, Observer<? super T> observer) {
    return observe(Moment.ADD, type, observer);
  }

  @Override
  public <T extends Component> Subscription onSet(Class<T> type, Observer<? super T> observer) {
    return observe(Moment.SET, type, observer);
  }

  @Override
  public <T extends Component> Subscription onReplace(Class<T> type, Observer<? super T> observer) {
    return observe(Moment.REPLACE, type, observer);
  }

  @Override
  public <T extends Component> Subscription onRemove(Class<T> type, Observer<? super T> observer) {
    return observe(Moment.REMOVE, type, observer);
  }

  @Override
  public Subscription onDestroy(Observer.OfEntity observer) {
    requireNonNull(observer, "The observer is null. Pass a function.");
    return storage
        .observers()
        .add(
            Moment.DESTROY,
            null,
            (e, _, commands) -> observer.accept(e, commands),
            scheduler.observerCalls());
  }

  @Override
  public void send(Object event) {
    Gate.Lease lease = storage.gate().enterOrNest(NOT_IN_PARALLEL);
    try {
      events.send(event);
    } finally {
      lease.exit();
    }
  }

  @Override
  public Inbox inbox() {
    if (storage.gate().isClosed()) {
      throw Gate.closed();
    }
    return scheduler.inbox();
  }

  @Override
  public void setResource(Object value) {
    storage.use(NOT_IN_PARALLEL, () -> storage.resources().set(Resources.typeOf(value), value));
  }

  @Override
  public <T> void setResource(Class<T> type, T value) {
    storage.use(NOT_IN_PARALLEL, () -> storage.resources().set(type, value));
  }

  @Override
  public <T> T resource(Class<T> type) {
    if (!hasResource(type)) {
      throw storage.resources().missing("The world has no resource " + type.getSimpleName(), type);
    }
    return type.cast(requireNonNull(storage.resources().find(type)));
  }

  @Override
  public boolean hasResource(Class<?> type) {
    storage.gate().checkRead();
    return storage.resources().find(type) != null;
  }

  @Override
  public boolean removeResource(Class<?> type) {
    Gate.Lease lease =
        storage.gate().enter("A system cannot call removeResource(). Call it between ticks.");
    try {
      return storage.resources().remove(type);
    } finally {
      lease.exit();
    }
  }

  @Override
  public void register(Class<?>... types) {
    storage.gate().checkRead();
    for (Class<?> type : requireNonNull(types, "The types are null. Pass component classes.")) {
      var _ = BundleLayout.of(requireNonNull(type, "A type is null. Pass a component's class."));
    }
    for (Class<?> type : types) {
      var _ = storage.catalog().bundle(type);
    }
  }

  @Override
  public void schedule(SystemSpec system) {
    scheduler.schedule(checked(system).definition());
  }

  @Override
  public void run(SystemSpec system) {
    scheduler.run(checked(system));
  }

  @Override
  public void tick(double seconds) {
    scheduler.tick(seconds);
  }

  @Override
  public long checksum() {
    return storage.checksum();
  }

  @Override
  public String explain() {
    return scheduler.explain();
  }

  @Override
  public long seed() {
    storage.gate().checkRead();
    return seed;
  }

  @Override
  public long skippedCommands() {
    return scheduler.skippedCommands();
  }

  @Override
  public long memoryUsed() {
    return storage.memoryUsed();
  }

  @Override
  public void close() {
    if (storage.gate().isClosed()) {
      return;
    }
    Gate.Lease lease = storage.gate().enter("A system cannot call close(). Call it between ticks.");
    try {
      scheduler.close();
      storage.close();
      storage = Closed.STORAGE;
      filters = Closed.FILTERS;
      events = Closed.EVENTS;
      scheduler = Closed.SCHEDULER;
    } finally {
      lease.exit();
    }
  }

  /** Parts that refuse every call. A closed world swaps to them, and so holds no user's class. */
  private static final class Closed {
    static final Storage STORAGE = new Storage(0);
    static final Filters FILTERS = new Filters(STORAGE);
    static final Events EVENTS = new Events(0);
    static final Scheduler SCHEDULER = new Scheduler(STORAGE, FILTERS, EVENTS, 1, false);

    static {
      SCHEDULER.close();
      STORAGE.close();
    }
  }

  private Store store(Class<?> type) {
    storage.gate().checkRead();
    return storage.catalog().store(type);
  }

  private Parts parts(Bundle[] bundles) {
    return Parts.of(storage.catalog(), bundles);
  }

  @SuppressWarnings("unchecked") // An observer is given only values of its type.
  private Subscription observe(Moment moment, Class<?> type, Observer<?> observer) {
    requireNonNull(type, "The type is null. Pass a component's class.");
    requireNonNull(observer, "The observer is null. Pass a function.");
    return storage
        .observers()
        .add(moment, type, (Observer<Object>) observer, scheduler.observerCalls());
  }

  private static SystemSpec checked(SystemSpec system) {
    return requireNonNull(system, "The system is null. Make one with Systems.each().");
  }
}
