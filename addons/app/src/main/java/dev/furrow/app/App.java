package dev.furrow.app;

import static java.util.Objects.requireNonNull;

import dev.furrow.Group;
import dev.furrow.Runner;
import dev.furrow.Transient;
import dev.furrow.World;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A program's worlds and features, which it starts in {@linkplain Stage stages}, stops, and starts
 * again. Each start has new worlds and new feature objects. Any thread may call any method.
 */
@Transient
public final class App implements AutoCloseable {
  private final AppPlan plan;
  private final Map<String, Authoring> authoring = new LinkedHashMap<>();
  private final Set<Object> disabled = ConcurrentHashMap.newKeySet();

  /** Held for a whole start or stop. */
  private final ReentrantLock changing = new ReentrantLock();

  /** How many threads are waiting to stop. A start that sees one gives way. */
  private final AtomicInteger stopping = new AtomicInteger();

  private volatile @Nullable Run run;
  private volatile @Nullable StartException failure;

  private App(AppPlan plan, Set<Object> disabled) {
    this.plan = plan;
    this.disabled.addAll(disabled);
    plan.worlds().forEach(world -> authoring.put(world.name, new Authoring()));
  }

  /** Starts the settings of a new app. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Ends the run before, if there is one, and starts a new one. It returns once the runners have
   * started.
   *
   * @throws StartException if a stage fails, times out or is cancelled, once all is rolled back
   * @throws IllegalStateException in the app's own features, systems and tasks
   */
  public void start() {
    var _ = start(false);
  }

  /**
   * Starts, waits until a runner stops, a lifetime is cancelled or this thread is interrupted, and
   * then stops. The runners run even if the app is {@linkplain Builder#manual manual}.
   */
  public void run() {
    Run started = start(true);
    started.awaitEnd();
    end(started);
  }

  /**
   * Cancels a start that is in progress, or ends the run, and returns once all is released. In the
   * app's own features, systems and tasks it only {@linkplain Lifetime#cancel cancels}.
   *
   * <p>It then throws the first failure of a tick, a task or a step of the teardown, with the
   * others suppressed.
   */
  public void stop() {
    boolean inside = isInside();
    stopping.addAndGet(inside ? 0 : 1);
    Run current = Run.inside(this).orElse(run);
    if (current != null) {
      current.cancel();
    }
    if (!inside) {
      changing.lock();
      try {
        stopping.decrementAndGet();
        end(run);
      } finally {
        changing.unlock();
      }
    }
  }

  /** Does the same as {@link #stop}. */
  @Override
  public void close() {
    stop();
  }

  /** Returns whether a start has completed, and its lifetime has not been cancelled. */
  public boolean isRunning() {
    Run current = run;
    return current != null && current.hasStarted() && !current.isCancelled();
  }

  /** Returns why the last start failed, if it did. */
  public Optional<StartException> failure() {
    return Optional.ofNullable(failure);
  }

  /** Sets whether later starts have a feature, and so those that only it nests. */
  public void setEnabled(Class<? extends Feature> feature, boolean enabled) {
    setEnabled((Object) requireNonNull(feature, WorldPlan.NO_FEATURE), enabled);
  }

  /** Sets whether a group is enabled in later starts. For this one, use {@link World#group}. */
  public void setEnabled(Group group, boolean enabled) {
    setEnabled((Object) requireNonNull(group, WorldPlan.NO_GROUP), enabled);
  }

  /**
   * Returns the first world of this run. The app closes it.
   *
   * @throws IllegalStateException if the app has not started
   */
  public World world() {
    return world(first());
  }

  /** Does the same for a named world. */
  public World world(String name) {
    return realm(name).world();
  }

  /** Returns the first world's runner. */
  public Runner runner() {
    return runner(first());
  }

  /** Does the same for a named world. */
  public Runner runner(String world) {
    return realm(world).runner();
  }

  /** Returns the root of the first world's features and subsystems. */
  public Subsystem root() {
    return root(first());
  }

  /** Does the same for a named world. */
  public Subsystem root(String world) {
    return realm(world).root;
  }

  /** Returns the first world's authoring, which is there before a start and outlasts a stop. */
  public Authoring authoring() {
    return authoring(first());
  }

  /** Does the same for a named world. */
  public Authoring authoring(String world) {
    Authoring found = authoring.get(requireNonNull(world, WorldPlan.NO_NAME));
    if (found == null) {
      throw new NoSuchElementException(
          "This app has no world named %s. It has %s."
              .formatted(world, String.join(", ", authoring.keySet())));
    }
    return found;
  }

  /**
   * @param isAwaited whether the caller will wait for the run's end
   */
  private Run start(boolean isAwaited) {
    boolean manual = plan.manual() && !isAwaited;
    if (isInside()) {
      throw new IllegalStateException(
          "An app cannot be started from its own code. Call stop() there, and start() from outside.");
    }
    changing.lock();
    try {
      failure = null;
      endPrevious();
      Run next = new Run(this, plan);
      run = next;
      if (stopping.get() > 0) {
        next.cancel();
      }
      new Start(next, Set.copyOf(disabled), manual).take();
      if (!manual) {
        next.watchRunners(isAwaited);
      }
      return next;
    } catch (StartException e) {
      failure = e;
      throw e;
    } finally {
      forgetEnded();
      changing.unlock();
    }
  }

  private void endPrevious() {
    Run previous = run;
    try {
      if (previous != null) {
        previous.end();
      }
    } catch (Throwable cause) {
      throw new StartException(Stage.END_PREVIOUS, null, cause);
    }
  }

  /** Ends a run, unless another thread has. */
  private void end(@Nullable Run ending) {
    changing.lock();
    try {
      if (ending != null && !ending.hasEnded()) {
        ending.end();
      }
    } finally {
      forgetEnded();
      changing.unlock();
    }
  }

  private void forgetEnded() {
    Run current = run;
    run = current == null || current.hasEnded() ? null : current;
  }

  private boolean isInside() {
    Run current = run;
    return changing.isHeldByCurrentThread()
        || Run.inside(this).isPresent()
        || (current != null && current.isInSystem());
  }

  private void setEnabled(Object part, boolean enabled) {
    var _ = enabled ? disabled.remove(part) : disabled.add(part);
  }

  private String first() {
    return plan.worlds().getFirst().name;
  }

  private Realm realm(String name) {
    Authoring own = authoring(name);
    Run current = Run.inside(this).orElse(run);
    if (current == null) {
      throw new IllegalStateException("This app has not started. Call start() first.");
    }
    return current.realms.stream()
        .filter(realm -> realm.authoring.equals(own))
        .findFirst()
        .orElseThrow();
  }

  /**
   * The settings of a new app. Features, subsystems, groups, registrars, scenes and the runner go
   * to the world that was named last, or else to a default one.
   */
  public static final class Builder {
    private final List<WorldPlan> worlds = new ArrayList<>();
    private final Map<Class<?>, Object> resources = new LinkedHashMap<>();
    private final List<Class<?>> contexts = new ArrayList<>();
    private final Set<Object> disabled = new HashSet<>();
    private Duration timeout = Duration.ofSeconds(10);
    private boolean sequential;
    private boolean manual;

    private Builder() {}

    /** Gives the settings of the current world. Default: those of {@link World#create()}. */
    public Builder world(World.Builder settings) {
      current().settings = requireNonNull(settings, "The settings are null. Pass World.builder().");
      return this;
    }

    /** Adds a named world, and makes it the current one. */
    public Builder world(String name) {
      requireNonNull(name, WorldPlan.NO_NAME);
      if (name.isBlank() || worlds.stream().anyMatch(world -> world.name.equals(name))) {
        throw new IllegalArgumentException(
            "A world cannot be named \"%s\". Give each a name of its own.".formatted(name));
      }
      worlds.add(new WorldPlan(name));
      return this;
    }

    /** Adds a feature that has a constructor with no parameters. */
    public Builder feature(Class<? extends Feature> type) {
      current().add(new FeatureEntry(type, null));
      return this;
    }

    /** Adds a feature, with a function that makes a new one for each start. */
    public <F extends Feature> Builder feature(Class<F> type, Callable<? extends F> maker) {
      current().add(new FeatureEntry(type, requireNonNull(maker, WorldPlan.NO_FUNCTION)));
      return this;
    }

    /** Adds a subsystem under the root, with a function that makes a new one for each start. */
    public Builder subsystem(Callable<? extends Subsystem> maker) {
      current().subsystems.add(requireNonNull(maker, WorldPlan.NO_FUNCTION));
      return this;
    }

    /** Adds a group, ahead of those that features add. */
    public Builder group(Group group) {
      current().groups.add(requireNonNull(group, WorldPlan.NO_GROUP));
      return this;
    }

    /** Leaves a feature out of every world, nested or not, until {@link App#setEnabled}. */
    public Builder disable(Class<? extends Feature> feature) {
      disabled.add(requireNonNull(feature, WorldPlan.NO_FEATURE));
      return this;
    }

    /** Disables a group in every world. Its systems are scheduled, and do not run. */
    public Builder disable(Group group) {
      disabled.add(requireNonNull(group, WorldPlan.NO_GROUP));
      return this;
    }

    /** Adds a function that {@linkplain World#register registers} what discovery does not find. */
    public Builder registrar(Consumer<World> registrar) {
      current().registrars.add(requireNonNull(registrar, WorldPlan.NO_FUNCTION));
      return this;
    }

    /** Adds a scene file, which each start reads anew. */
    public Builder scene(Path file) {
      requireNonNull(file, Authoring.NO_FILE);
      current().scenes.add(authoring -> authoring.load(file));
      return this;
    }

    /** Does the same for a resource, from {@link Class#getResource}. */
    public Builder scene(URL resource) {
      requireNonNull(resource, Authoring.NO_FILE);
      current().scenes.add(authoring -> authoring.load(resource));
      return this;
    }

    /** Sets what makes the current world's runner. Default: sixty ticks a second. */
    public Builder runner(Function<World, Runner> maker) {
      current().runner = requireNonNull(maker, WorldPlan.NO_FUNCTION);
      return this;
    }

    /** Makes {@link App#start} leave the runners idle, so that the caller ticks the worlds. */
    public Builder manual() {
      manual = true;
      return this;
    }

    /**
     * Gives every world of every start a resource under a type. The app never closes it, and
     * snapshots take its class as transient.
     */
    public <T> Builder context(Class<T> type, T context) {
      resources.put(
          requireNonNull(type, "The type is null. Pass the context's class."),
          requireNonNull(context, "The context is null. Pass an object, or leave this out."));
      contexts.add(context.getClass());
      return this;
    }

    /** Does the same for a record of settings, under its own class. */
    public Builder configuration(Record configuration) {
      requireNonNull(configuration, "The configuration is null. Pass a record, or leave this out.");
      resources.put(configuration.getClass(), configuration);
      return this;
    }

    /** Makes each feature finish initialising before the next begins. By default, waits overlap. */
    public Builder sequential() {
      sequential = true;
      return this;
    }

    /** Sets how long to wait for a resource, and for tasks to end at teardown. Default: 10 s. */
    public Builder timeout(Duration timeout) {
      this.timeout = Turns.checked(timeout);
      return this;
    }

    /** Creates the app, which has not started. */
    public App build() {
      List<WorldPlan> copies =
          worlds.isEmpty()
              ? List.of(new WorldPlan(WorldPlan.DEFAULT))
              : worlds.stream().map(WorldPlan::copy).toList();
      return new App(
          new AppPlan(
              copies,
              new LinkedHashMap<>(resources),
              List.copyOf(contexts),
              timeout,
              sequential,
              manual),
          disabled);
    }

    private WorldPlan current() {
      if (worlds.isEmpty()) {
        worlds.add(new WorldPlan(WorldPlan.DEFAULT));
      }
      return worlds.getLast();
    }
  }
}
