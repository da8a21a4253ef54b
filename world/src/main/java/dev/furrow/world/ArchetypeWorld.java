package dev.furrow.world;

import static dev.furrow.spi.Internals.INTERNALS;
import static java.util.Objects.requireNonNull;

import dev.furrow.Catalogue;
import dev.furrow.Codec;
import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.GraphFormat;
import dev.furrow.Group;
import dev.furrow.Inbox;
import dev.furrow.Observer;
import dev.furrow.Prefab;
import dev.furrow.Reduction;
import dev.furrow.Rng;
import dev.furrow.Scheduled;
import dev.furrow.Subscription;
import dev.furrow.SystemObject;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import dev.furrow.query.Context;
import dev.furrow.query.Filters;
import dev.furrow.query.RowsBody;
import dev.furrow.query.Sources;
import dev.furrow.query.Streams;
import dev.furrow.scheduler.Scheduler;
import dev.furrow.spi.Engine;
import dev.furrow.spi.Host;
import dev.furrow.spi.view.EntityFacts;
import dev.furrow.spi.view.Fact;
import dev.furrow.spi.view.Viewing;
import dev.furrow.storage.Gate;
import dev.furrow.storage.Observers.Moment;
import dev.furrow.storage.Resources;
import dev.furrow.storage.Storage;
import dev.furrow.storage.events.Events;
import java.util.List;

/** A world. Its parts check which thread calls them, and when. */
final class ArchetypeWorld extends EntityCalls implements World, Viewing.Source {
  Storage storage;
  private Filters filters;
  private Events events;
  private volatile Scheduler scheduler;
  private Host host;
  private volatile WorldViewing viewing;
  private WorldCatalogue catalogue;
  private final Streams streams;

  ArchetypeWorld(Engine.Settings settings) {
    streams = new Streams(settings.seed());
    storage = new Storage(settings.memoryLimit());
    filters = new Filters(storage, this::host);
    events = new Events(settings.eventBacklog());
    Edit edit = new SystemEdit(storage, filters, this::host, true);
    Context context =
        new Context(
            storage,
            filters,
            events,
            streams,
            new Sources(),
            edit,
            settings.threads(),
            settings.simd());
    scheduler = new Scheduler(context, settings);
    catalogue = new WorldCatalogue(storage, events);
    host = new WorldHost(this, catalogue, context, scheduler);
    viewing = new WorldViewing(storage, scheduler);
  }

  @Override
  Storage reading() {
    return storage;
  }

  @Override
  Storage changing() {
    if (storage.gate().phase() == Gate.Phase.EDITING) {
      storage.gate().checkRead();
      throw new IllegalStateException(
          "A system cannot change entities on the World itself. Make this call on its Edit parameter or on edit() in a logic, as others do on Commands.");
    }
    return storage;
  }

  @Override
  Filters filters() {
    return filters;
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
  public Host host() {
    storage.gate().checkRead();
    return host;
  }

  @Override
  public Viewing viewing() {
    WorldViewing own = viewing;
    if (storage.gate().isClosed()) {
      throw Gate.closed();
    }
    return own;
  }

  @Override
  public String describe(Entity entity) {
    storage.gate().checkRead();
    Fact facts = EntityFacts.of(new LiveView(storage, scheduler), entity);
    return facts != null ? facts.toString() : "Entity " + entity + " is not alive.\n";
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
        storage
            .gate()
            .enterBetweenTicks("A system cannot call removeResource(). Call it between ticks.");
    try {
      return storage.resources().remove(type);
    } finally {
      lease.exit();
    }
  }

  @Override
  public void register(Class<?>... types) {
    storage.gate().checkRead();
    catalogue.register(types);
  }

  @Override
  public void register(Prefab prefab) {
    storage.gate().checkRead();
    catalogue.register(prefab);
  }

  @Override
  public void register(Codec<?, ?> codec) {
    requireNonNull(codec, "The codec is null. Make one with Codec.ofValue() or ofMutable().");
    host.register(INTERNALS.codingOf(codec));
  }

  @Override
  public Catalogue catalogue() {
    if (storage.gate().isClosed()) {
      throw Gate.closed();
    }
    return catalogue;
  }

  @Override
  public Scheduled schedule(SystemSpec system) {
    return scheduler.schedule(system);
  }

  @Override
  public Scheduled schedule(SystemObject system) {
    return scheduler.schedule(system, this);
  }

  @Override
  public Scheduled group(Group group) {
    return scheduler.group(group);
  }

  @Override
  public List<Scheduled> systems() {
    return scheduler.systems();
  }

  @Override
  public void run(SystemSpec system) {
    var _ = scheduler.run(system);
  }

  @Override
  @SuppressWarnings("unchecked") // Measure gives each kind of reduction its type.
  public <R> R run(Reduction<R> reduction) {
    return (R) ((RowsBody) scheduler.run(reduction)).result();
  }

  @Override
  public void tick(double seconds) {
    viewing.tick(seconds);
  }

  @Override
  public long checksum() {
    return storage.checksum(catalogue.codecs());
  }

  @Override
  public String explain() {
    return scheduler.explain(null);
  }

  @Override
  public String explain(GraphFormat format) {
    return scheduler.explain(
        requireNonNull(format, "The format is null. For text, call explain()."));
  }

  @Override
  public boolean isInsideSystem() {
    return storage.gate().isInside();
  }

  @Override
  public Rng rng() {
    storage.gate().checkRead();
    if (storage.gate().phase() == Gate.Phase.PARALLEL) {
      throw new IllegalStateException(
          "A parallel() system cannot share the world's generator. Give it an Rng parameter.");
    }
    return streams.setUp();
  }

  @Override
  public long seed() {
    storage.gate().checkRead();
    return streams.seed();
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
    if (!storage.gate().isClosed()) {
      scheduler.close(this::free);
    }
  }

  private void free() {
    Gate.Lease lease =
        storage.gate().enterBetweenTicks("A system cannot call close(). Call it between ticks.");
    WorldViewing watched = viewing;
    try {
      scheduler.stop();
      storage.close();
      ArchetypeWorld closed = Closed.WORLD;
      storage = closed.storage;
      filters = closed.filters;
      events = closed.events;
      scheduler = closed.scheduler;
      host = closed.host;
      catalogue = closed.catalogue;
      viewing = closed.viewing;
    } finally {
      lease.exit();
      watched.close();
    }
  }

  /** Its parts refuse every call. A closed world swaps to them, and so holds no user's class. */
  private static final class Closed {
    static final ArchetypeWorld WORLD =
        new ArchetypeWorld(new Engine.Settings(1, null, false, 0, 0, 0, 1, 1));

    static {
      WORLD.scheduler.stop();
      WORLD.storage.close();
    }
  }

  @SuppressWarnings("unchecked") // An observer is given only values of its type.
  private Subscription observe(Moment moment, Class<?> type, Observer<?> observer) {
    requireNonNull(type, "The type is null. Pass a component's class.");
    requireNonNull(observer, "The observer is null. Pass a function.");
    return storage
        .observers()
        .add(moment, type, (Observer<Object>) observer, scheduler.observerCalls());
  }
}
