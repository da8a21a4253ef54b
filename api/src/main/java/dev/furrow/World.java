package dev.furrow;

import static java.util.Objects.requireNonNull;

import dev.furrow.spi.Engine;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/**
 * Entities, their components, and the systems that run on them. Close it to give its memory back.
 *
 * <p>One thread at a time may change a world, and it may pass from one thread to another between
 * calls. Several threads may {@link #get}, {@link #has} and {@link #isAlive} at once while none
 * changes it. A change that overlaps another, and any call from a second thread during a tick,
 * throws {@link IllegalStateException}, as does any call on a closed world.
 *
 * <p>Inside a system, the world can be read, and values that exist can be replaced. Spawning,
 * destroying, adding, removing, linking and disabling are refused there: use {@link Commands}, or
 * an {@link Edit} parameter.
 *
 * <p>A call that refuses its input leaves the world unchanged.
 */
public interface World extends Edit, AutoCloseable {
  /** Creates a world with the default settings. */
  static World create() {
    return builder().build();
  }

  /** Starts the settings of a new world. */
  static Builder builder() {
    return new Builder();
  }

  /** Calls an observer after an entity gains a component, or a new link of a type. */
  <T extends Component> Subscription onAdd(Class<T> type, Observer<? super T> observer);

  /**
   * Calls an observer after a value is given by a call or a command, whether it was added or
   * replaced. For values that systems return, see {@link SystemSpec#changed}.
   */
  <T extends Component> Subscription onSet(Class<T> type, Observer<? super T> observer);

  /**
   * Calls an observer with the old value, before a call or a command replaces it. Where a system's
   * result replaces an object that the value holds, it is called when that system ends.
   */
  <T extends Component> Subscription onReplace(Class<T> type, Observer<? super T> observer);

  /**
   * Calls an observer before an entity loses a component or a link, also by being destroyed or as
   * the world closes.
   */
  <T extends Component> Subscription onRemove(Class<T> type, Observer<? super T> observer);

  /**
   * Calls an observer before an entity is destroyed or the world closes, ahead of those of its
   * components.
   */
  Subscription onDestroy(Observer.OfEntity observer);

  /**
   * Sends an event, which is any record or enum constant, to each {@link EventReader} of its class.
   */
  void send(Object event);

  /** Returns the way in for other threads. Any thread may call this, at any time. */
  Inbox inbox();

  /**
   * Adds or replaces the resource of the value's class: the one value that systems are given for a
   * parameter of that type. A system that is running keeps the value that it started with.
   */
  void setResource(Object value);

  /** Does the same under a supertype of the value's class. */
  <T> void setResource(Class<T> type, T value);

  /**
   * Returns a resource.
   *
   * @throws java.util.NoSuchElementException if there is none
   */
  <T> T resource(Class<T> type);

  /** Returns whether there is a resource of exactly this type. */
  boolean hasResource(Class<?> type);

  /** Removes a resource, and does not close it. Returns {@code false} if there was none. */
  boolean removeResource(Class<?> type);

  /**
   * Enters components and the components of bundles in this world's {@link #catalogue}, as their
   * first use does. It also takes other classes of the user's own that files may name, such as
   * events, resources and logics.
   *
   * @throws IllegalArgumentException naming the field, if a type cannot be stored
   */
  void register(Class<?>... types);

  /**
   * Enters a prefab in the {@link #catalogue} under its name, and its components too.
   *
   * @throws IllegalArgumentException if another has that name, or it cannot be stored
   */
  void register(Prefab prefab);

  /** Says how snapshots keep the objects of a class. A later codec for the same class wins. */
  void register(Codec<?, ?> codec);

  /** Returns the types and prefabs that this world knows. Any thread may call this, at any time. */
  Catalogue catalogue();

  /**
   * Adds a system to later ticks. Unless it says otherwise, it runs in {@link Group#UPDATE}, after
   * those already there.
   *
   * @throws IllegalArgumentException naming the systems, if it would close a cycle of {@code
   *     before} and {@code after}
   */
  Scheduled schedule(SystemSpec system);

  /** Calls an object's {@code init}, and then schedules its system. */
  Scheduled schedule(SystemObject system);

  /** Returns this world's control of a group, and adds the group if it is new. */
  Scheduled group(Group group);

  /** Returns the scheduled systems, in the order that they run. */
  List<Scheduled> systems();

  /**
   * Runs a system once, now, and applies its commands. Its {@link Tick} has the last tick's step,
   * or zero before the first. Inside another system, its commands join that system's. The spec's
   * group, order and run conditions do not apply.
   *
   * @throws SystemException if the system throws
   */
  void run(SystemSpec system);

  /** Does the same for a reduction, and returns its result. */
  <R> R run(Reduction<R> reduction);

  /**
   * Delivers the {@link #inbox}, and runs each {@link Group} for a step of the given length.
   *
   * @throws java.util.NoSuchElementException before any system runs, if one is sure to lack a
   *     resource
   * @throws SystemException if a system throws
   * @throws LimitException if a command would pass a limit; those before it have applied
   */
  void tick(double seconds);

  /** Ticks with a step of 1, for models that count steps and not seconds. */
  default void tick() {
    tick(1);
  }

  /**
   * Returns a hash of every entity's handle, types, values, lists, links and disabled state in
   * storage order, of record resources, and of the handles that come next. All NaNs count as one. A
   * mutable component counts by its fields, unless it or they are transient or it has a codec. In a
   * field, an object that is not text, a box, an enum, a record, a list or an array is not looked
   * into. It does not depend on threads, SIMD, the process, or the order in which types were first
   * met.
   */
  long checksum();

  /**
   * Returns an entity as lines of text, for a terminal or a debugger: its components with their
   * fields, its tags, logics, links and children. It may be called wherever {@link #get} may. For a
   * dead entity, it says so.
   */
  String describe(Entity entity);

  /** Says which systems run together, what keeps others apart, and which way each runs, and why. */
  String explain();

  /** Returns the schedule as the source text of a graph. */
  String explain(GraphFormat format);

  /**
   * Returns whether the calling thread is inside one of this world's systems or observers. Any
   * thread may ask.
   */
  boolean isInsideSystem();

  /** Returns the seed that the world was built with. */
  long seed();

  /**
   * Returns the world's one generator for set-up code. Systems take an {@link Rng} of their own.
   */
  Rng rng();

  /** Returns how many commands were skipped because their entity was dead. */
  long skippedCommands();

  /** Returns the bytes of off-heap memory that this world holds. */
  long memoryUsed();

  /**
   * Destroys {@linkplain SystemObject system objects}, last first; calls the {@link #onDestroy} and
   * {@link #onRemove} observers of every entity, and drops their commands; and frees the world's
   * memory and threads. Closing again does nothing.
   */
  @Override
  void close();

  /** The settings of a new world. */
  final class Builder {
    private static final int MAX_THREADS = 1024;
    private static volatile @Nullable Engine engine;

    private int threads;
    private @Nullable Executor pool;
    private double fixedStep = 1.0 / 60;
    private int maxCatchUp = Integer.MAX_VALUE;
    private boolean simd = true;
    private long seed;
    private long memoryLimit = Long.MAX_VALUE;
    private int eventBacklog = 1 << 20;

    private Builder() {}

    /**
     * Sets how many threads may run systems, the caller's included. Default: one a processor, in a
     * sweep its share of those, or one more than a given {@link ForkJoinPool} has.
     */
    public Builder threads(int threads) {
      if (threads < 1 || threads > MAX_THREADS) {
        throw new IllegalArgumentException(
            "A world cannot have " + threads + " threads. Pass a number from 1 to 1024.");
      }
      this.threads = threads;
      return this;
    }

    /**
     * Runs parallel work on this pool, beside the calling thread, and not on one that the world
     * makes. The world never closes it, and never waits for a task that it has not started.
     */
    public Builder pool(Executor pool) {
      this.pool =
          requireNonNull(pool, "The pool is null. To let the world make one, leave this out.");
      return this;
    }

    /** Sets the step of {@link Group#FIXED_UPDATE}, in seconds. Default: 1/60. */
    public Builder fixedStep(double seconds) {
      this.fixedStep = Group.checkedStep(seconds);
      return this;
    }

    /**
     * Sets the most steps that a fixed-step group takes in one tick. Any more are dropped, which
     * keeps a loop that passes real time from falling ever further behind. Default: no limit.
     */
    public Builder maxCatchUp(int steps) {
      if (steps < 1) {
        throw new IllegalArgumentException(
            "A group cannot be limited to " + steps + " steps a tick. Pass 1 or more.");
      }
      this.maxCatchUp = steps;
      return this;
    }

    /**
     * Sets whether loops may use SIMD, which also needs {@code --add-modules jdk.incubator.vector}.
     * Results are the same either way. Default: {@code true}.
     */
    public Builder simd(boolean simd) {
      this.simd = simd;
      return this;
    }

    /** Sets the seed of every {@link Rng}. Default: 0. */
    public Builder seed(long seed) {
      this.seed = seed;
      return this;
    }

    /**
     * Sets the most off-heap memory that the world may hold. A change that needs more throws {@link
     * LimitException}. No world holds more than three quarters of the machine's memory.
     */
    public Builder memoryLimit(long bytes) {
      if (bytes < 0) {
        throw new IllegalArgumentException(
            "A memory limit cannot be " + bytes + ". Pass a number of bytes, zero or more.");
      }
      this.memoryLimit = bytes;
      return this;
    }

    /**
     * Sets how many events of each class, and removals of each type, are kept for a reader that has
     * missed a whole tick. Older ones are dropped, and counted in its {@link EventReader#lost()}.
     * Default: 1,048,576.
     */
    public Builder eventBacklog(int events) {
      if (events < 0) {
        throw new IllegalArgumentException(
            "A backlog cannot be " + events + ". Pass a number of events, zero or more.");
      }
      this.eventBacklog = events;
      return this;
    }

    /** Creates the world. */
    public World build() {
      Engine found = engine;
      if (found == null) {
        found = findEngine();
        engine = found;
      }
      int available =
          pool instanceof ForkJoinPool own
              ? own.getParallelism() + 1
              : Engine.CORES.orElse(Runtime.getRuntime().availableProcessors());
      int count = threads > 0 ? threads : Math.min(available, MAX_THREADS);
      return found.create(
          new Engine.Settings(
              count, pool, simd, seed, memoryLimit, eventBacklog, fixedStep, maxCatchUp));
    }

    private static Engine findEngine() {
      return ServiceLoader.load(Engine.class, Engine.class.getClassLoader())
          .findFirst()
          .orElseThrow(() ->
              new IllegalStateException(
                  "Only Furrow's API is present. Depend on dev.furrow:furrow for the engine."));
    }
  }
}
