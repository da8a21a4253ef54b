package dev.furrow;

import dev.furrow.spi.Engine;
import java.util.Optional;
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
 * destroying, adding, removing, linking and disabling are refused there: use {@link Commands}.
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

  /** Spawns an entity from a prefab, with its descendants: all of them, or none. */
  Entity spawn(Prefab prefab, Bundle... overrides);

  /** Spawns many entities from a prefab, with their descendants: all of them, or none. */
  Entities spawn(Prefab prefab, int count);

  /** Does the same, and calls the function for each index in order, for its overrides. */
  Entities spawn(Prefab prefab, int count, IntFunction<? extends Bundle> overrides);

  /**
   * Spawns a copy of an entity and its descendants, with their lists, links and disabled state. The
   * copy has the same parent, and no {@link Name}. Links and {@code Entity} fields that point
   * within the original point within the copy, and {@code ONE_TO_ONE} links that leave it are not
   * copied.
   *
   * @throws IllegalArgumentException if it is dead, or has a mutable object that is not overridden
   */
  Entity copy(Entity entity, Bundle... overrides);

  /**
   * Destroys an entity, with its descendants and whatever else its {@linkplain Link.OnTargetDeath
   * links} take along. Returns {@code false} if it was already dead.
   *
   * @throws IllegalStateException if a link refuses
   */
  boolean destroy(Entity entity);

  /** Destroys every entity. Systems, observers, resources and events stay. */
  void clear();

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
   * Gives an entity a type's {@linkplain Component default}. Returns {@code false}, and keeps the
   * value, if it has the component.
   *
   * @throws IllegalArgumentException if the entity is dead, or needs a default and the type has
   *     none
   */
  boolean add(Entity entity, Class<? extends Component> type);

  /**
   * Removes a component, or each component of a bundle. Returns {@code false} if the entity is dead
   * or had none of them.
   *
   * @throws IllegalArgumentException if a component that stays {@link Requires} one of them
   */
  boolean remove(Entity entity, Class<? extends Bundle> type);

  /** Returns whether the entity is alive and has the component, enabled or not. */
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

  /** Returns a live view of an entity's list. It throws as {@link #get} does. */
  <T extends MultiComponent> Multi<T> multi(Entity entity, Class<T> type);

  /** Returns the query for the entities that have all of these components. */
  Query query(Class<?>... components);

  /**
   * Returns the entity that has a {@link Name}, if there is one.
   *
   * @throws IllegalStateException if there are several
   */
  Optional<Entity> find(String name);

  /** Does the same among one entity's children. */
  Optional<Entity> find(Entity parent, String name);

  /** Hides an entity, but not its children, from queries and systems. It does not move. */
  void disable(Entity entity);

  /**
   * Makes queries and systems treat a component as absent. The entity does not move, and {@link
   * #get}, {@link #set} and {@link #has} work as before. It throws as {@code get} does.
   */
  void disable(Entity entity, Class<? extends Component> type);

  /** Undoes {@link #disable(Entity)}. */
  void enable(Entity entity);

  /** Undoes {@link #disable(Entity, Class)}. */
  void enable(Entity entity, Class<? extends Component> type);

  /** Returns whether the entity is alive, and has not been disabled. */
  boolean isEnabled(Entity entity);

  /** Returns whether the entity has the component, and that has not been disabled. */
  boolean isEnabled(Entity entity, Class<? extends Component> type);

  /**
   * Links one entity to another. If they are linked already, only the record is replaced.
   *
   * @throws IllegalArgumentException if either is dead, or the link would close a cycle of parents
   */
  void link(Entity source, Link link, Entity target);

  /** Removes a link. Returns {@code false} if there was none. */
  boolean unlink(Entity source, Class<? extends Link> type, Entity target);

  /** Returns the links of one type, to read. */
  <T extends Link> Links<T> links(Class<T> type);

  /**
   * Makes an entity the last child of another, unless it is its child already. To make it a root,
   * remove {@link ChildOf}.
   */
  default void setParent(Entity child, Entity parent) {
    link(child, new ChildOf(), parent);
  }

  /** Makes an entity the child at an index, or moves it there among its siblings. */
  void setParent(Entity child, Entity parent, int index);

  /** Returns an entity's parent, or {@link Entity#NONE}. */
  default Entity parent(Entity child) {
    return links(ChildOf.class).target(child);
  }

  /** Returns an entity's children, in order. */
  default Entities children(Entity parent) {
    return links(ChildOf.class).sources(parent);
  }

  /** Calls an observer after an entity gains a component, or a new link of a type. */
  <T extends Component> Subscription onAdd(Class<T> type, Observer<? super T> observer);

  /**
   * Calls an observer after a value is given by a call or a command, whether it was added or
   * replaced. For values that systems return, see {@link SystemSpec#changed}.
   */
  <T extends Component> Subscription onSet(Class<T> type, Observer<? super T> observer);

  /** Calls an observer with the old value, before a call or a command replaces it. */
  <T extends Component> Subscription onReplace(Class<T> type, Observer<? super T> observer);

  /** Calls an observer before an entity loses a component or a link, also by being destroyed. */
  <T extends Component> Subscription onRemove(Class<T> type, Observer<? super T> observer);

  /** Calls an observer before an entity is destroyed, ahead of those of its components. */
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
   * Delivers the {@link #inbox}, runs every scheduled system for a step of the given length, and
   * applies their commands.
   *
   * @throws java.util.NoSuchElementException before any system runs, if one lacks a resource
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
   * storage order, of record resources, and of the handles that come next. All NaNs count as one.
   * An object that is not text, a box, an enum, a record, a list or an array counts only as
   * present. It does not depend on threads, SIMD, the process, or the order in which types were
   * first met.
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
    private int eventBacklog = 1 << 20;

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
      return found.create(new Engine.Settings(threads, simd, seed, memoryLimit, eventBacklog));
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
