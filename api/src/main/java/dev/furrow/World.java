package dev.furrow;

import dev.furrow.spi.Engine;
import java.util.ServiceLoader;
import java.util.function.IntFunction;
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
 * destroying, adding and removing are refused there: use {@link Commands}.
 *
 * <p>A call that refuses its input leaves the world unchanged.
 */
public interface World extends AutoCloseable {
  /** Creates a world with the default settings. */
  static World create() {
    return builder().build();
  }

  /** Starts the settings of a new world. */
  static Builder builder() {
    return new Builder();
  }

  /** Spawns an entity with the given components, and returns its handle. */
  Entity spawn(Bundle... parts);

  /**
   * Spawns many entities, calling the function once for each index, in order. If it throws or
   * memory runs out, none is spawned. The function may read this world, but not change it.
   */
  Entities spawn(int count, IntFunction<? extends Bundle> parts);

  /** Destroys an entity. Returns {@code false} if it was already dead. */
  boolean destroy(Entity entity);

  /** Returns whether the handle's entity exists. */
  boolean isAlive(Entity entity);

  /** Returns the number of living entities. */
  long count();

  /**
   * Adds components to an entity, or replaces those that it has.
   *
   * @throws IllegalArgumentException if the entity is dead
   */
  void set(Entity entity, Bundle... parts);

  /**
   * Removes a component, or each component of a bundle. Returns {@code false} if the entity is dead
   * or had none of them.
   */
  boolean remove(Entity entity, Class<? extends Bundle> type);

  /** Returns whether the entity is alive and has the component. */
  boolean has(Entity entity, Class<? extends Component> type);

  /**
   * Returns a copy of an entity's component.
   *
   * @throws IllegalArgumentException if the entity is dead
   * @throws java.util.NoSuchElementException if it does not have the component
   */
  <T extends Component> T get(Entity entity, Class<T> type);

  /** Returns the fast, direct handle on one component type. */
  <T extends Component> Components<T> components(Class<T> type);

  /**
   * Enters components, and the components of bundles, in this world's catalogue, as their first use
   * does.
   *
   * @throws IllegalArgumentException naming the field, if a type cannot be stored
   */
  void register(Class<?>... types);

  /** Adds a system to every later tick, after those already scheduled. */
  void schedule(SystemSpec system);

  /**
   * Runs a system once, now, and applies its commands. Its {@link Tick} has the last tick's step,
   * or zero before the first. Inside another system, its commands join that system's.
   *
   * @throws SystemException if the system throws
   */
  void run(SystemSpec system);

  /**
   * Runs every scheduled system for a step of the given length, and applies their commands.
   *
   * @throws SystemException if a system throws
   * @throws LimitException if a command would pass a limit; those before it have applied
   */
  void tick(double seconds);

  /** Ticks with a step of 1, for models that count steps and not seconds. */
  default void tick() {
    tick(1);
  }

  /**
   * Returns a hash of every entity's handle, types and values in storage order, and of the handles
   * that come next. All NaNs count as one. It does not depend on threads, SIMD, the process, or the
   * order in which types were first met.
   */
  long checksum();

  /** Says, for each scheduled system, what it reads and writes, which way it runs, and why. */
  String explain();

  /** Returns the seed that the world was built with, for a model's random numbers. */
  long seed();

  /** Returns how many commands were skipped because their entity was dead. */
  long skippedCommands();

  /** Returns the bytes of off-heap memory that this world holds. */
  long memoryUsed();

  /** Frees the world's memory and threads. Closing again does nothing. */
  @Override
  void close();

  /** The settings of a new world. */
  final class Builder {
    private static volatile @Nullable Engine engine;

    private int threads = Runtime.getRuntime().availableProcessors();
    private boolean simd = true;
    private long seed;
    private long memoryLimit = Long.MAX_VALUE;

    private Builder() {}

    /** Sets how many threads may run systems, the caller's included. Default: one a processor. */
    public Builder threads(int threads) {
      if (threads < 1 || threads > 1024) {
        throw new IllegalArgumentException(
            "A world cannot have " + threads + " threads. Pass a number from 1 to 1024.");
      }
      this.threads = threads;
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

    /** Sets the seed, which {@link World#seed()} gives back. Default: 0. */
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

    /** Creates the world. */
    public World build() {
      Engine found = engine;
      if (found == null) {
        found = findEngine();
        engine = found;
      }
      return found.create(new Engine.Settings(threads, simd, seed, memoryLimit));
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
