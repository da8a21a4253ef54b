package dev.furrow.world;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Components;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import dev.furrow.archetype.BundleLayout;
import dev.furrow.scheduler.Scheduler;
import dev.furrow.spi.Engine;
import dev.furrow.spi.SystemDefinition;
import dev.furrow.storage.Gate;
import dev.furrow.storage.Storage;
import java.util.function.IntFunction;

/** A world. Its parts check which thread calls them, and when. */
final class ArchetypeWorld implements World {
  Storage storage;
  private Scheduler scheduler;
  private final long seed;

  ArchetypeWorld(Engine.Settings settings) {
    storage = new Storage(settings.memoryLimit());
    scheduler = new Scheduler(storage, settings.threads(), settings.simd());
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
  public boolean destroy(Entity entity) {
    return storage.destroy(entity);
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
    storage.gate().checkRead();
    return (Components<T>) storage.catalog().store(type);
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
    scheduler.schedule(definitionOf(system));
  }

  @Override
  public void run(SystemSpec system) {
    scheduler.run(definitionOf(system));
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
      scheduler = Closed.SCHEDULER;
    } finally {
      lease.exit();
    }
  }

  /** Parts that refuse every call. A closed world swaps to them, and so holds no user's class. */
  private static final class Closed {
    static final Storage STORAGE = new Storage(0);
    static final Scheduler SCHEDULER = new Scheduler(STORAGE, 1, false);

    static {
      STORAGE.close();
    }
  }

  private static SystemDefinition definitionOf(SystemSpec system) {
    return requireNonNull(system, "The system is null. Make one with Systems.each().").definition();
  }
}
