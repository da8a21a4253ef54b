package dev.furrow.storage;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.archetype.Archetype;
import dev.furrow.archetype.ArchetypeGraph;
import dev.furrow.archetype.Layout;
import dev.furrow.storage.Gate.Lease;
import dev.furrow.storage.Gate.Phase;
import dev.furrow.storage.memory.BlockAllocator;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.NoSuchElementException;
import java.util.function.IntFunction;

/**
 * One world's entities, behind the checks that users' direct calls need. Any thread may call it:
 * the {@link Gate} refuses those that must not.
 */
public final class Storage {
  /** Frees the memory of worlds that nobody closed. */
  private static final Cleaner CLEANER = Cleaner.create();

  private static final String USE_COMMANDS =
      "Entities cannot be spawned, destroyed or given other components directly while a system"
          + " runs. Give the system a Commands parameter, and use that.";

  static final String READ_ONLY =
      "A parallel() system can only read the world. Return the new value, or use Commands.";

  final EntityIndex index;
  final ChunkPool chunks;
  final BlockAllocator allocator;
  private final Gate gate = new Gate();
  private final Catalog catalog;
  private final Tables tables;
  private final Rows rows;
  private final Runs runs;
  private final Doomed doomed;
  private final PackedValues scratch;
  private final Cleaner.Cleanable memory;
  private long clock = 1;

  /** A bulk spawn is all or nothing, so its function does not see it part done. */
  private long countBeforeSpawning;

  public Storage(long memoryLimit) {
    this(memoryLimit, 1);
  }

  Storage(long memoryLimit, int firstGeneration) {
    ArchetypeGraph graph = new ArchetypeGraph();
    allocator = new BlockAllocator(memoryLimit);
    index = new EntityIndex(firstGeneration);
    chunks = new ChunkPool(allocator, index);
    catalog = new Catalog(this, graph);
    tables = new Tables(catalog, graph, chunks);
    rows = new Rows(this);
    runs = new Runs(this);
    doomed = new Doomed(index, runs);
    scratch = new PackedValues(catalog);
    memory = CLEANER.register(this, allocator::close);
  }

  public Gate gate() {
    return gate;
  }

  public Catalog catalog() {
    return catalog;
  }

  public Tables tables() {
    return tables;
  }

  public Rows rows() {
    return rows;
  }

  public Runs runs() {
    return runs;
  }

  /** Returns the stamp that writes now leave on their blocks. It never goes back. */
  public long clock() {
    return clock;
  }

  /** Makes later writes tell apart from earlier ones. */
  public void advanceClock() {
    clock++;
  }

  public Entity spawn(Bundle... parts) {
    Lease lease = gate.enter(USE_COMMANDS);
    try {
      settle();
      return new Entity(PackedValues.isOne(parts) ? spawnOne(parts[0]) : spawnAll(parts));
    } finally {
      exit(lease);
    }
  }

  public Entities spawn(int count, IntFunction<? extends Bundle> source) {
    requireNonNull(source, "The function is null. Pass one that gives each index's components.");
    if (count < 0) {
      throw new IllegalArgumentException(
          "Cannot spawn " + count + " entities. Pass a count of zero or more.");
    }
    Lease lease = gate.enter(USE_COMMANDS);
    gate.switchTo(Phase.SPAWNING);
    try {
      settle();
      countBeforeSpawning = index.living();
      return new BulkSpawn(this, count, source).run();
    } finally {
      gate.switchTo(Phase.IDLE);
      exit(lease);
    }
  }

  public boolean destroy(Entity entity) {
    Lease lease = gate.enter(USE_COMMANDS);
    try {
      return doomed.add(bits(entity));
    } finally {
      exit(lease);
    }
  }

  public void set(Entity entity, Bundle... parts) {
    Lease lease = gate.enterOrNest(READ_ONLY);
    try {
      settle();
      long handle = bits(entity);
      if (!PackedValues.isOne(parts) || gate.phase() != Phase.IDLE || !setOne(handle, parts[0])) {
        setChecked(handle, parts);
      }
    } finally {
      exit(lease);
    }
  }

  public boolean remove(Entity entity, Class<?> type) {
    Lease lease = gate.enter(USE_COMMANDS);
    try {
      settle();
      BundleType types = catalog.bundle(type);
      return types.packer.remove(rows, types, bits(entity));
    } finally {
      exit(lease);
    }
  }

  public boolean isAlive(Entity entity) {
    gate.checkRead();
    return rows.isAlive(bits(entity));
  }

  public long count() {
    gate.checkRead();
    return gate.phase() == Phase.SPAWNING
        ? countBeforeSpawning
        : (long) index.living() - doomed.size();
  }

  public long memoryUsed() {
    gate.checkRead();
    return allocator.heldBytes();
  }

  public long checksum() {
    Lease lease =
        gate.enterOrNest("A parallel() system cannot call checksum(). Call it between ticks.");
    try {
      settle();
      return Checksum.of(this);
    } finally {
      exit(lease);
    }
  }

  /** Brings the tables up to date, for whoever holds the gate and is about to use them. */
  public void settle() {
    doomed.settle();
  }

  /** Frees the memory. The caller must hold the gate. */
  public void close() {
    gate.close();
    memory.clean();
  }

  /** Returns a handle's bits, and refuses a null. */
  public static long bits(Entity entity) {
    return requireNonNull(entity, "The entity is null. For no entity, pass Entity.NONE.").bits();
  }

  RuntimeException cannotGet(long handle, Layout type) {
    Entity entity = new Entity(handle);
    int location = index.locate(handle);
    if (location < 0) {
      return dead(entity, "get " + type.name() + " from");
    }
    return new NoSuchElementException(
        "Entity %s has no %s; it has %s. Check has() first, or set() one."
            .formatted(entity, type.name(), chunks.at(location).table.archetype));
  }

  private long spawnOne(Bundle part) {
    BundleType type = catalog.typeOf(part);
    return type.packer.spawn(rows, type, part);
  }

  private long spawnAll(Bundle[] parts) {
    int end = packAll(parts);
    return rows.spawnParts(scratch.words(), 0, end);
  }

  private boolean setOne(long handle, Bundle part) {
    BundleType type = catalog.typeOf(part);
    return type.packer.set(rows, type, handle, part);
  }

  private int packAll(Bundle[] parts) {
    scratch.truncate(0);
    scratch.addAll(parts);
    return scratch.size();
  }

  private void setChecked(long handle, Bundle[] parts) {
    int end = packAll(parts);
    int location = index.locate(handle);
    if (location < 0) {
      Archetype types = tables.plus(null, scratch.words(), 0, end).archetype;
      throw dead(new Entity(handle), "set " + types + " on");
    }
    Table table = chunks.at(location).table;
    if (gate.phase() != Phase.IDLE && tables.plus(table, scratch.words(), 0, end) != table) {
      throw new IllegalStateException(USE_COMMANDS);
    }
    rows.setParts(handle, scratch.words(), 0, end);
  }

  /** The fence keeps the cleaner away until the call is done with the memory. */
  @SuppressWarnings("ReachabilityFenceUsage") // Its callers are finally blocks.
  private void exit(Lease lease) {
    lease.exit();
    Reference.reachabilityFence(this);
  }

  private static IllegalArgumentException dead(Entity entity, String action) {
    return new IllegalArgumentException(
        "Cannot %s entity %s: it is not alive in this world. Check isAlive() first."
            .formatted(action, entity));
  }
}
