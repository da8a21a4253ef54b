package dev.furrow.spi;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Scheduled;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.spi.image.Columns;
import dev.furrow.spi.image.Shelf;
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

/**
 * What one world offers its add-ons. The calls that change it check the thread and the moment as
 * {@link World}'s do. Those on locations, tables and chunks check nothing.
 */
public interface Host {
  /** Returns that of a world, or of a system's edit. */
  static Host of(Edit world) {
    return ((Source) requireNonNull(world, "The world is null. Pass one from World.create()."))
        .host();
  }

  /** Returns the world. */
  World world();

  /** Returns an edit that works between ticks and inside sequential systems alike. */
  Edit edit();

  /** Returns the tick that a system would be given now. */
  Tick tick();

  /** Returns the number of the world's tick, which a fixed step's is not. */
  long tickNumber();

  /** Returns what reads users' code. */
  Analyser analyser();

  /** Returns the world's one extension of a class, which it makes on first need, between ticks. */
  <E extends Extension> E extension(Class<E> type, Function<Host, E> make);

  /** Does the same as {@link World#register(dev.furrow.Codec)}. */
  void register(Coding<?, ?> coding);

  /**
   * Returns those, in the order registered: the same list until there is a new one. Any thread may
   * ask.
   */
  List<Coding<?, ?>> codings();

  /** Returns the resources by type, as a view. */
  Map<Class<?>, Object> resources();

  /** Returns whether this very object is a resource. The caller must hold the world. */
  boolean isResource(Object value);

  /** Returns a number that changes whenever a resource does. */
  long resourceVersion();

  /** Throws if the calling thread may not read the world now. */
  void checkRead();

  /** Returns whether the world has been closed. Any thread may ask. */
  boolean isClosed();

  /** Returns whether entities may be changed at once now, as they may not in a serial system. */
  boolean isDirect();

  /** Returns how many serial systems, observers, finalisers and edits are in progress. */
  int depth();

  /**
   * Keeps other threads out until the hold is closed. Between ticks, the code inside is like a
   * sequential system. A parallel system is refused.
   */
  Hold hold();

  /** Returns a class's own type. Any thread may call it. */
  StoredType type(Class<? extends Component> type);

  /** Returns a key's type. Any thread may call it. */
  StoredType type(TypeKey key);

  /**
   * Makes a class of registers, and returns what makes one for any world.
   *
   * @param subject names the class in profiles
   * @param types by slot; each has one value a row
   * @param written those that a visitor may set
   */
  Function<Host, Registers> compileRegisters(
      String subject,
      List<Class<? extends Component>> types,
      Set<Class<? extends Component>> written);

  /** Returns a living entity's {@linkplain StoredChunk#ROW_BITS location}, or a negative number. */
  int locate(long handle);

  /** Returns the chunk at a living entity's location. */
  StoredChunk chunkAt(int location);

  /** Returns whether the entity at a location is disabled. */
  boolean isDisabled(int location);

  /** Returns whether any of a chunk's entities is disabled. */
  boolean hasDisabled(StoredChunk chunk);

  /**
   * Returns every table, in storage order: the same list until there is a new one. Rows of entities
   * that were destroyed go first, so locations may change.
   */
  List<StoredTable> tables();

  /** Sets and removes types that have keys, in one move. It throws if the entity is dead. */
  void change(Entity entity, List<StoredType.Value> set, List<StoredType> removed);

  /** Calls the {@code onRemove} observers of a value that a restore is about to drop. */
  void abandon(Entity entity, StoredType type);

  /** Returns what makes a type's default, or null if it has none. */
  @Nullable Supplier<Component> defaultOf(StoredType type);

  /**
   * Spawns entities and their prefabs' descendants: all of them, or none.
   *
   * @param made is given the entities once all exist, before any observer hears of them
   */
  Entities spawn(int count, IntFunction<Blueprint> source, Consumer<Entities> made);

  /**
   * Does the same as {@link Edit#spawn(int, IntFunction)}, where the count is not known at first.
   *
   * @param more says how many come next, until it says 0
   */
  Entities spawnInParts(IntSupplier more, IntFunction<? extends Bundle> source);

  /**
   * Runs changes. If they throw, every entity that they spawned is destroyed, and no other. Call it
   * from a sequential system.
   */
  void spawnAllOrNone(Runnable changes);

  /** Destroys the living among some distinct entities together. No link can refuse. */
  void destroy(Entities entities);

  /**
   * Holds the world between ticks, when all its state is in one place. It allocates nothing.
   *
   * @param refusal what to say inside a system
   */
  Hold freeze(String refusal);

  /**
   * Returns a new shelf.
   *
   * @param isForLoading whether it is bound by the world's memory limit, and frees pieces at once
   */
  Shelf newShelf(boolean isForLoading);

  /**
   * Returns how a component or an event is stored; for a list, how each value is. Any thread may
   * ask.
   */
  Columns columns(Class<?> type);

  /** Returns the add-ons, in the order made. */
  List<Extension> extensions();

  /** Returns the handles that the next spawns will have. */
  long[] nextHandles(int count);

  /** Makes the ticks before a number count as {@linkplain Tick#isReplay replays}, and no others. */
  void replayUntil(long tick);

  /**
   * Hands the world's ticks to a watcher, between ticks, until the result is closed.
   *
   * @throws IllegalStateException if another has them
   */
  Ticks watchTicks(TickWatcher watcher);

  /**
   * Lets systems take a {@link Supplied} parameter. Call it between ticks.
   *
   * @param subject the parameter's type argument
   * @throws IllegalStateException if they have a source already
   */
  void supply(Class<?> type, Class<?> subject, ParameterSource source);

  /** Throws as {@link #supply} would. */
  void checkSupply(Class<?> type, Class<?> subject);

  /**
   * Has a trail told of each entity with a type that is spawned, destroyed, enabled or disabled, or
   * that gains or loses any type. No system may be running in parallel.
   *
   * @param values whether to tell it of writes to that type's values too
   */
  void follow(Trail trail, StoredType type, boolean values);

  /** Returns a number above the low half of every handle, which is its slot. */
  int slots();

  /** Returns null if a component holds objects, or has no single value. Any thread may ask. */
  @Nullable FlatType flat(Class<? extends Component> type);

  /**
   * Returns off-heap blocks with junk in them, all or none. They last until the world closes, so
   * {@link #checkRead} before each use.
   *
   * @throws dev.furrow.LimitException past the world's memory limit
   */
  MemorySegment[] allocate(int blocks, long bytesEach);

  /** Throws unless the calling thread may change values now, as a serial system may. */
  void checkWrite();

  /** Returns whether the Vector API is there, and this world may use it. */
  boolean usesVectors();

  /** Returns false if vector code is to be used from the first row, as in tests. */
  boolean warmsUp();

  /**
   * Runs code that uses the Vector API on a background thread, until the JIT has compiled it.
   * Before that it is far slower than scalar code.
   *
   * @param call takes a counter, by which it must take each path that real calls will
   * @param ready is called if it comes to allocate nothing; at once, if warming up is off
   */
  void warmUp(IntConsumer call, Runnable ready);

  /** Adds work between groups. */
  void atBoundaries(Boundary boundary);

  /**
   * Says where the systems and groups that come next go among those of equal order numbers: after
   * those of a lower rank, whenever those are added. Add-ons' systems then go last.
   */
  void rank(int rank);

  /** Adds work that comes before entities are destroyed. */
  void beforeDestroy(Finaliser finaliser);

  /** Does the same as {@link World#schedule}. */
  Scheduled schedule(SystemDefinition system);

  /**
   * Binds a system that uses only its own row, the tick, resources and random numbers.
   *
   * @param owned reading a mutable field of an object of this class counts as a side effect
   */
  RowSystem bind(SystemDefinition system, Class<?> owned);

  /**
   * Runs tasks that may only read the world, and write rows that no other task has. Other threads
   * join if that lasts. Call it from a sequential system.
   */
  void share(int tasks, Task task);

  /** Returns how many threads may run those tasks. */
  int hands();

  /**
   * Returns the vector form of a class's method.
   *
   * @param components those that it may get or set; always the same for one class
   */
  VectorMethod vectorise(
      Class<?> type, VectorMethod.Shape shape, List<Class<? extends Component>> components);

  /** What the engine's worlds and edits are. */
  interface Source {
    /** Does the same as {@link Host#of}. */
    Host host();
  }

  /** One thread's hold on the world. */
  interface Hold extends AutoCloseable {
    @Override
    void close();
  }

  /** Work that may be on any thread. */
  @FunctionalInterface
  interface Task {
    /**
     * Runs one task.
     *
     * @param hand a small number that no other thread has now; the caller's is 0
     */
    void run(int task, int hand);
  }
}
