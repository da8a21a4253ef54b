package dev.furrow.world;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Scheduled;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.archetype.Defaults;
import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.query.CodeAnalyser;
import dev.furrow.query.Context;
import dev.furrow.query.kernel.Warmup;
import dev.furrow.scheduler.Scheduler;
import dev.furrow.spi.Analyser;
import dev.furrow.spi.Blueprint;
import dev.furrow.spi.Boundary;
import dev.furrow.spi.Coding;
import dev.furrow.spi.Extension;
import dev.furrow.spi.Finaliser;
import dev.furrow.spi.FlatType;
import dev.furrow.spi.Host;
import dev.furrow.spi.ParameterSource;
import dev.furrow.spi.Registers;
import dev.furrow.spi.RowSystem;
import dev.furrow.spi.StoredChunk;
import dev.furrow.spi.StoredTable;
import dev.furrow.spi.StoredType;
import dev.furrow.spi.SystemDefinition;
import dev.furrow.spi.TickWatcher;
import dev.furrow.spi.Ticks;
import dev.furrow.spi.Trail;
import dev.furrow.spi.TypeKey;
import dev.furrow.spi.VectorMethod;
import dev.furrow.spi.image.Columns;
import dev.furrow.spi.image.Shelf;
import dev.furrow.storage.Blueprints;
import dev.furrow.storage.BulkSpawn;
import dev.furrow.storage.Flat;
import dev.furrow.storage.Gate;
import dev.furrow.storage.Images;
import dev.furrow.storage.RegistersCompiler;
import dev.furrow.storage.RowBits;
import dev.furrow.storage.Storage;
import dev.furrow.storage.Store;
import dev.furrow.storage.TableChunk;
import dev.furrow.storage.Undo;
import dev.furrow.storage.events.Events;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One world, as its add-ons see it. */
final class WorldHost implements Host {
  private final World world;
  private final WorldCatalogue catalogue;
  private final Context context;
  private final Storage storage;
  private final Events events;
  private final Gate gate;
  private final Scheduler scheduler;
  private final Edit edit;

  WorldHost(World world, WorldCatalogue catalogue, Context context, Scheduler scheduler) {
    this.catalogue = catalogue;
    this.context = context;
    this.events = context.events();
    this.world = world;
    this.storage = context.storage();
    this.gate = storage.gate();
    this.scheduler = scheduler;
    this.edit = new SystemEdit(storage, context.filters(), () -> this, false);
  }

  @Override
  public World world() {
    return world;
  }

  @Override
  public Edit edit() {
    return edit;
  }

  @Override
  public void register(Coding<?, ?> coding) {
    gate.checkRead();
    catalogue.register(coding);
  }

  @Override
  public List<Coding<?, ?>> codings() {
    return catalogue.codecs();
  }

  @Override
  public Tick tick() {
    return scheduler.currentTick();
  }

  @Override
  public long tickNumber() {
    return scheduler.completedTicks();
  }

  @Override
  public Analyser analyser() {
    return CodeAnalyser.INSTANCE;
  }

  @Override
  public <E extends Extension> E extension(Class<E> type, Function<Host, E> make) {
    E extension = storage.extensions().find(type);
    if (extension == null) {
      gate.enterBetweenTicks(
              "An add-on cannot be started inside a system. Start it on the world between ticks, as with Logics.of(world).")
          .exit();
      extension = make.apply(this);
      storage.extensions().add(extension);
    }
    return extension;
  }

  @Override
  public Map<Class<?>, Object> resources() {
    return storage.resources().view();
  }

  @Override
  public boolean isResource(Object value) {
    return storage.resources().holds(value);
  }

  @Override
  public long resourceVersion() {
    return storage.resources().version();
  }

  @Override
  public void checkRead() {
    gate.checkRead();
  }

  @Override
  public boolean isClosed() {
    return gate.isClosed();
  }

  @Override
  public boolean isDirect() {
    return gate.isDirect();
  }

  @Override
  public int depth() {
    return scheduler.depth();
  }

  @Override
  public Hold hold() {
    return gate.hold(EntityCalls.NOT_IN_PARALLEL);
  }

  @Override
  public StoredType type(Class<? extends Component> type) {
    return storage.catalog().store(type);
  }

  @Override
  public StoredType type(TypeKey key) {
    return storage.catalog().store(key);
  }

  @Override
  public Function<Host, Registers> compileRegisters(
      String subject,
      List<Class<? extends Component>> types,
      Set<Class<? extends Component>> written) {
    return RegistersCompiler.compile(subject, types, written);
  }

  @Override
  public int locate(long handle) {
    return storage.locate(handle);
  }

  @Override
  public StoredChunk chunkAt(int location) {
    return storage.chunkAt(location);
  }

  @Override
  public boolean isDisabled(int location) {
    RowBits disabled = storage.toggles().disabledEntities();
    return disabled != null && disabled.get(location);
  }

  @Override
  public boolean hasDisabled(StoredChunk chunk) {
    RowBits disabled = storage.toggles().disabledEntities();
    return disabled != null && disabled.anyIn((TableChunk) chunk);
  }

  @Override
  public List<StoredTable> tables() {
    if (!gate.isVisited()) {
      storage.settle();
    }
    return storage.tables().stored();
  }

  @Override
  public void change(Entity entity, List<StoredType.Value> set, List<StoredType> removed) {
    var _ =
        storage.change(
            () -> storage.edits().rearrange(storage.living(entity, "change"), set, removed));
  }

  @Override
  public void abandon(Entity entity, StoredType type) {
    var _ =
        storage.change(() -> {
          storage.observers().losing((Store) type, storage.living(entity, "release"));
          return true;
        });
  }

  @Override
  public @Nullable Supplier<Component> defaultOf(StoredType type) {
    return Defaults.of(type.valueClass());
  }

  @Override
  public Entities spawn(int count, IntFunction<Blueprint> source, Consumer<Entities> made) {
    BulkSpawn.check(count);
    return storage.change(() -> Blueprints.spawn(storage, count, source, made));
  }

  @Override
  public Entities spawnInParts(IntSupplier more, IntFunction<? extends Bundle> source) {
    return storage.change(() -> BulkSpawn.inParts(storage, more, source));
  }

  @Override
  public void spawnAllOrNone(Runnable changes) {
    new Undo(storage).spawnAllOrNone(changes);
  }

  @Override
  public void destroy(Entities entities) {
    new Undo(storage).destroy(entities);
  }

  @Override
  public Hold freeze(String refusal) {
    return gate.freeze(refusal);
  }

  @Override
  public Shelf newShelf(boolean isForLoading) {
    return new WorldShelf(new Images(storage, events, isForLoading), scheduler);
  }

  @Override
  public Columns columns(Class<?> type) {
    Layout layout = Events.isEvent(type) ? Layout.ofData(type) : Layout.of(type);
    return new Columns(
        layout.fields().stream().map(Field::width).toList(),
        layout.fields().stream().map(Field::bytesBefore).toList(),
        layout.rowBytes(),
        layout.references());
  }

  @Override
  public List<Extension> extensions() {
    return storage.extensions().inOrderMade();
  }

  @Override
  public long[] nextHandles(int count) {
    return storage.nextHandles(count);
  }

  @Override
  public void replayUntil(long tick) {
    scheduler.replayUntil(tick);
  }

  @Override
  public Ticks watchTicks(TickWatcher watcher) {
    return scheduler.watchTicks(watcher);
  }

  @Override
  public void supply(Class<?> type, Class<?> subject, ParameterSource source) {
    checkSupply(type, subject);
    context.sources().add(type, subject, source);
  }

  @Override
  public void checkSupply(Class<?> type, Class<?> subject) {
    gate.enterBetweenTicks(
            "A system cannot give the world a new kind of parameter. Do that between ticks.")
        .exit();
    context.sources().checkFree(type, subject);
  }

  @Override
  public void follow(Trail trail, StoredType type, boolean values) {
    storage.follow(trail, (Store) type, values);
  }

  @Override
  public int slots() {
    return storage.slots();
  }

  @Override
  public @Nullable FlatType flat(Class<? extends Component> type) {
    return Flat.find(type);
  }

  @Override
  public MemorySegment[] allocate(int blocks, long bytesEach) {
    return storage.use(EntityCalls.NOT_IN_PARALLEL, () -> storage.allocate(blocks, bytesEach));
  }

  @Override
  public void checkWrite() {
    gate.enterOrNest(EntityCalls.NOT_IN_PARALLEL).exit();
  }

  @Override
  public boolean usesVectors() {
    return Warmup.usesVectors(context.simd());
  }

  @Override
  public boolean warmsUp() {
    return Warmup.isOn();
  }

  @Override
  public void warmUp(IntConsumer call, Runnable ready) {
    Warmup.inBackground(call, ready);
  }

  @Override
  public void atBoundaries(Boundary boundary) {
    scheduler.atBoundaries(boundary);
  }

  @Override
  public void rank(int rank) {
    scheduler.rank(rank);
  }

  @Override
  public void beforeDestroy(Finaliser finaliser) {
    storage.finalisers().add(finaliser, scheduler.observerCalls());
  }

  @Override
  public Scheduled schedule(SystemDefinition system) {
    return scheduler.schedule(system);
  }

  @Override
  public RowSystem bind(SystemDefinition system, Class<?> owned) {
    return scheduler.bindRows(system, owned);
  }

  @Override
  public int hands() {
    return scheduler.hands();
  }

  @Override
  public VectorMethod vectorise(
      Class<?> type, VectorMethod.Shape shape, List<Class<? extends Component>> components) {
    return scheduler.vectorise(type, shape, components);
  }

  @Override
  public void share(int tasks, Task task) {
    scheduler.share(tasks, task);
  }
}
