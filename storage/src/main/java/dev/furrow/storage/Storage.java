package dev.furrow.storage;

import static java.util.Objects.requireNonNull;

import dev.furrow.Entity;
import dev.furrow.LimitException;
import dev.furrow.archetype.ArchetypeGraph;
import dev.furrow.archetype.Layout;
import dev.furrow.spi.Coding;
import dev.furrow.spi.Trail;
import dev.furrow.storage.Gate.Lease;
import dev.furrow.storage.Gate.Phase;
import dev.furrow.storage.memory.Block;
import dev.furrow.storage.memory.BlockAllocator;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One world's entities: the parts that hold and change them, and their clock. Any thread may call
 * it: the {@link Gate} refuses those that must not.
 */
public final class Storage {
  /** Frees the memory and the threads of worlds that nobody closed. */
  public static final Cleaner CLEANER = Cleaner.create();

  public static final String USE_COMMANDS =
      "Entities cannot be spawned, destroyed, linked, disabled or given other components directly"
          + " while a system or an observer runs. Give it a Commands or an Edit parameter, and use that.";

  static final String READ_ONLY =
      "A parallel() system can only read the world. Return the new value, or use Commands.";

  final EntityIndex index;
  final IndexImages indexImages = new IndexImages(this);
  final ChunkPool chunks;
  final BlockAllocator allocator;

  /** In the order started. */
  final List<Watch> watches = new ArrayList<>();

  final Trails trails = new Trails();

  private final Gate gate = new Gate();
  private final Catalog catalog;
  private final Tables tables;
  private final Rows rows;
  private final Runs runs;
  private final Doomed doomed;
  private final Observers observers;
  private final Edits edits;
  private final Linker linker;
  private final Destruction destruction;
  private final Toggles toggles;
  private final Recipes recipes;
  private final Resources resources = new Resources();
  private final Extensions extensions = new Extensions();
  private final Finalisers finalisers = new Finalisers(this);
  private final DirectCalls calls;
  private final Cleaner.Cleanable memory;
  private long clock = 1;
  private @Nullable Runnable pendingChanges;

  /** A bulk spawn is all or nothing, so its function does not see it part done. */
  long countBeforeSpawning;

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
    observers = new Observers(this);
    edits = new Edits(this);
    linker = new Linker(this);
    destruction = new Destruction(this);
    toggles = new Toggles(this);
    recipes = new Recipes(catalog);
    calls = new DirectCalls(this, doomed);
    memory = CLEANER.register(this, allocator::close);
  }

  public Gate gate() {
    return gate;
  }

  public DirectCalls calls() {
    return calls;
  }

  public Catalog catalog() {
    return catalog;
  }

  public Tables tables() {
    return tables;
  }

  Rows rows() {
    return rows;
  }

  public Runs runs() {
    return runs;
  }

  public Observers observers() {
    return observers;
  }

  public Edits edits() {
    return edits;
  }

  public Linker linker() {
    return linker;
  }

  public Destruction destruction() {
    return destruction;
  }

  public Toggles toggles() {
    return toggles;
  }

  public Recipes recipes() {
    return recipes;
  }

  public Resources resources() {
    return resources;
  }

  public Extensions extensions() {
    return extensions;
  }

  public Finalisers finalisers() {
    return finalisers;
  }

  /** Returns the stamp for a change to any number of entities. It never goes back. */
  long clock() {
    trails.lose();
    return clock;
  }

  /** Does the same where trails hear of the change in another way, or there is none. */
  long now() {
    return clock;
  }

  /** As in {@link dev.furrow.spi.Host#follow}. The caller must hold the gate. */
  public void follow(Trail trail, Store store, boolean values) {
    settle();
    destroyAtOnce();
    trails.add(trail);
    store.rowTrails.add(trail);
    if (values) {
      store.trails.add(trail);
    }
    tables.gatherTrails();
  }

  /** As in {@link dev.furrow.spi.Host#allocate}. The caller must hold the gate. */
  public MemorySegment[] allocate(int blocks, long bytesEach) {
    allocator.checkRoomFor(blocks * BlockAllocator.blockBytes(bytesEach));
    List<Block> taken = new ArrayList<>();
    try {
      while (taken.size() < blocks) {
        taken.add(allocator.allocate(bytesEach));
      }
    } catch (LimitException e) {
      taken.forEach(allocator::free);
      throw e;
    }
    return taken.stream().map(block -> block.segment(bytesEach)).toArray(MemorySegment[]::new);
  }

  /** Makes later writes tell apart from earlier ones. */
  public void advanceClock() {
    clock++;
  }

  /** Makes a change that no system may, and whatever its observers ask for. */
  public <T> T change(Supplier<T> change) {
    Lease lease = gate.enter(USE_COMMANDS);
    try {
      settle();
      return observers.around(change);
    } finally {
      exit(lease);
    }
  }

  /** Does something that a serial system may do too, and that needs the world to itself. */
  public <T> T use(String refusal, Supplier<T> action) {
    Lease lease = gate.enterOrNest(refusal);
    try {
      settle();
      return action.get();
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
    return checksum(List.of());
  }

  /** Does the same, and does not look into the objects that have one of these codecs. */
  public long checksum(List<Coding<?, ?>> codecs) {
    Lease lease =
        gate.enterOrNest("A parallel() system cannot call checksum(). Call it between ticks.");
    try {
      settle();
      return Checksum.of(this, codecs);
    } finally {
      exit(lease);
    }
  }

  /** Marks the changes that a running serial system has made so far, for a reader inside it. */
  public void markPendingChanges() {
    if (pendingChanges != null) {
      pendingChanges.run();
    }
  }

  /** Sets what {@link #markPendingChanges} does, and returns what it did before. */
  public @Nullable Runnable setPendingChanges(@Nullable Runnable mark) {
    Runnable before = pendingChanges;
    pendingChanges = mark;
    return before;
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

  /** Returns a number above every living entity's slot. */
  public int slots() {
    return index.size();
  }

  /** Returns the handles that the next spawns will have. The caller must hold the gate. */
  public long[] nextHandles(int count) {
    settle();
    return index.nextHandles(count);
  }

  /** Returns a handle's bits, and refuses a null. */
  public static long bits(Entity entity) {
    return requireNonNull(entity, "The entity is null. For no entity, pass Entity.NONE.").bits();
  }

  /** Returns an entity's location, or a negative number if it is dead. */
  public int locate(long handle) {
    return index.locate(handle);
  }

  /** Returns a living entity's handle, or throws for an action such as "copy". */
  public long living(Entity entity, String action) {
    if (!rows.isAlive(bits(entity))) {
      throw dead(entity, action);
    }
    return entity.bits();
  }

  /** Starts a state following its rows. The caller must hold the gate. */
  void track(RowState state) {
    settle();
    destroyAtOnce();
    tables.add(state);
  }

  void destroyAtOnce() {
    calls.destroyAtOnce();
  }

  /** Returns the chunk at a living entity's location. */
  public TableChunk chunkAt(int location) {
    return chunks.at(location);
  }

  Table tableOf(long handle) {
    return chunks.at(index.locate(handle)).table;
  }

  /**
   * @param action has a place for the type's name
   */
  RuntimeException lacks(long handle, String action, Layout type) {
    Entity entity = new Entity(handle);
    int location = index.locate(handle);
    if (location < 0) {
      return dead(entity, String.format(action, type.name()));
    }
    return new NoSuchElementException(
        "Entity %s has no %s; it has %s. Check has() first, or set() one."
            .formatted(entity, type.name(), chunks.at(location).table.archetype));
  }

  /** The fence keeps the cleaner away until the call is done with the memory. */
  @SuppressWarnings("ReachabilityFenceUsage") // Its callers are finally blocks.
  void exit(Lease lease) {
    lease.exit();
    Reference.reachabilityFence(this);
  }

  static IllegalArgumentException dead(Entity entity, String action) {
    return new IllegalArgumentException(
        "Cannot %s entity %s: it is not alive in this world. Check isAlive() first."
            .formatted(action, entity));
  }
}
