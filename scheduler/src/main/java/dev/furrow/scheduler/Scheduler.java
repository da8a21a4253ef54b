package dev.furrow.scheduler;

import static dev.furrow.spi.Internals.INTERNALS;
import static java.util.Objects.requireNonNull;

import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.GraphFormat;
import dev.furrow.Group;
import dev.furrow.Inbox;
import dev.furrow.Scheduled;
import dev.furrow.Spec;
import dev.furrow.SystemObject;
import dev.furrow.SystemSpec;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.query.Binder;
import dev.furrow.query.Body;
import dev.furrow.query.Context;
import dev.furrow.query.kernel.MethodRun;
import dev.furrow.query.kernel.Workspace;
import dev.furrow.spi.Boundary;
import dev.furrow.spi.Engine;
import dev.furrow.spi.Extension;
import dev.furrow.spi.Host;
import dev.furrow.spi.RowSystem;
import dev.furrow.spi.SystemDefinition;
import dev.furrow.spi.TickWatcher;
import dev.furrow.spi.Ticks;
import dev.furrow.spi.VectorMethod;
import dev.furrow.spi.image.Counters;
import dev.furrow.spi.image.Image;
import dev.furrow.spi.view.Plan;
import dev.furrow.storage.Gate;
import dev.furrow.storage.Gate.Lease;
import dev.furrow.storage.Observers;
import dev.furrow.storage.Storage;
import java.lang.ref.Reference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One world's systems and clock. Any thread may call it: the gate refuses those that must not. */
public final class Scheduler {
  /** Each level takes stack. */
  private static final int MAX_NESTED_RUNS = 64;

  private final Context context;
  private final Storage storage;
  private final Gate gate;
  private final Binder binder;
  private final CommandQueue queue;
  private final SectionExecutor executor;
  private final Ticker ticker;
  private final Schedule schedule;
  private final ScheduleState scheduleState;
  private final Mailbox mailbox;
  private final Readers readers = new Readers();
  private @Nullable WatchedTicks watched;

  /** By hand. Each is made by the thread that first needs it. */
  private final @Nullable Workspace[] chosenRowsWork;

  private int nestedRuns;

  public Scheduler(Context context, Engine.Settings settings) {
    this.context = context;
    this.storage = context.storage();
    this.gate = storage.gate();
    this.binder = new Binder(context);
    this.queue = new CommandQueue(storage, context.events(), context.edit(), settings.threads());
    this.chosenRowsWork = new Workspace[settings.threads()];
    this.executor = new SectionExecutor(storage, queue, settings);
    this.ticker = new Ticker(storage, context.events(), queue, executor);
    this.schedule = new Schedule(binder, storage.resources(), settings);
    this.scheduleState = new ScheduleState(schedule);
    this.mailbox = new Mailbox(storage, context.events());
  }

  public Inbox inbox() {
    return mailbox;
  }

  public Observers.Caller observerCalls() {
    return ticker.observerCalls();
  }

  public Scheduled schedule(SystemSpec system) {
    return control(betweenTicks(() -> add(system)));
  }

  public Scheduled schedule(SystemDefinition ofAddOn) {
    return control(betweenTicks(() -> schedule.addLast(ofAddOn)));
  }

  public void rank(int rank) {
    var _ = betweenTicks(() -> schedule.rank = rank);
  }

  public void atBoundaries(Boundary boundary) {
    var _ = betweenTicks(() -> ticker.boundaries.add(boundary));
  }

  /** The caller of this and the next three must hold the gate. */
  public void save(Image image) {
    Counters counters = image.counters;
    mailbox.save(image.posted);
    ticker.save(counters);
    context.streams().save(counters);
    scheduleState.save(counters);
  }

  public void check(Counters counters) {
    var _ = Ticker.lastTickIn(counters);
    scheduleState.check(counters);
  }

  public void restore(Image image, boolean isFromFile) {
    Counters counters = image.counters;
    mailbox.restore(image.posted);
    ticker.restore(counters, isFromFile);
    context.streams().restore(counters, isFromFile);
    scheduleState.restore(counters);
  }

  public Ticks.Batch batchOfSystem(Consumer<Commands> commands) {
    return mailbox.record(commands, true);
  }

  public Ticks watchTicks(TickWatcher watcher) {
    try (var _ =
        gate.freeze("A system cannot start " + watcher.name() + ". Do that between ticks.")) {
      if (watched != null) {
        throw new IllegalStateException(
            "Cannot start %s: this world has %s already. Close that first."
                .formatted(watcher.name(), watched.watcher().name()));
      }
      watched = new WatchedTicks(watcher, gate, ticker, schedule, mailbox, this::stopWatching);
      mailbox.isWatched = true;
      return watched;
    }
  }

  public void replayUntil(long tick) {
    ticker.replayUntil = tick;
  }

  public Tick currentTick() {
    return ticker.current();
  }

  public long completedTicks() {
    return ticker.completed();
  }

  public RowSystem bindRows(SystemDefinition system, Class<?> owned) {
    return new ChosenRows(system, owned, binder, storage, this::workspaceForChosenRows);
  }

  public VectorMethod vectorise(
      Class<?> type, VectorMethod.Shape shape, List<Class<? extends Component>> components) {
    return new MethodRun(type, shape, components, context, this::workspaceForChosenRows);
  }

  public int depth() {
    return executor.depth() + ticker.observerCalls().depth();
  }

  public int hands() {
    return context.hands();
  }

  public void share(int tasks, Host.Task task) {
    executor.share(tasks, task);
  }

  public Scheduled schedule(SystemObject object, World world) {
    requireNonNull(object, "The system is null. Pass a SystemObject.");
    gate.enterBetweenTicks(Control.BETWEEN_TICKS).exit();
    object.init(world);
    try {
      SystemSpec spec = object.system();
      BoundSystem system = betweenTicks(() -> add(spec));
      system.destroy = () -> object.destroy(world);
      return control(system);
    } catch (RuntimeException | Error e) {
      Control.runSuppressing(() -> object.destroy(world), e);
      throw e;
    }
  }

  public Scheduled group(Group group) {
    requireNonNull(group, "The group is null. Pass one, such as Group.UPDATE.");
    return control(betweenTicks(() -> schedule.group(group)));
  }

  public List<Scheduled> systems() {
    return storage.use(
        "A parallel() system cannot call systems(). Call it between ticks.",
        () ->
            schedule.groups().stream()
                .flatMap(group -> group.inOrder().stream())
                .map(this::control)
                .toList());
  }

  public void tick(double seconds) {
    Lease lease =
        gate.enterBetweenTicks(
            "A system cannot call tick(). To run one system inside it, call run().");
    try {
      readers.dropForgotten();
      if (watched == null) {
        ticker.tick(seconds, schedule, mailbox, null);
      } else {
        watched.tick(seconds);
      }
    } finally {
      lease.exit();
    }
  }

  /** Runs a system now, and returns its body. */
  public Body run(Spec<?> spec) {
    checked(spec);
    Lease lease = gate.enterOrNest("A parallel() system cannot call run(). Remove parallel().");
    try {
      if (++nestedRuns > MAX_NESTED_RUNS) {
        throw new IllegalStateException(
            "Calls of run() are nested past the limit of %d deep. Give them a condition that ends it, or use a loop."
                .formatted(MAX_NESTED_RUNS));
      }
      if (gate.phase() == Gate.Phase.IDLE) {
        readers.dropForgotten();
      }
      Readers.Kept reader = readers.find(spec);
      BoundSystem system =
          reader != null ? reader.system : new BoundSystem(INTERNALS.definitionOf(spec), binder);
      system.body.check(Set.of());
      if (reader == null) {
        system.body.startUnscheduled();
        reader = system.body.isReader() ? readers.add(spec, system) : null;
      }
      if (reader == null) {
        runOnce(system);
      } else {
        runReader(reader);
      }
      return system.body;
    } finally {
      nestedRuns--;
      lease.exit();
      Reference.reachabilityFence(spec);
    }
  }

  /** Describes the schedule as a graph, or with no format, as text. */
  public String explain(@Nullable GraphFormat format) {
    return storage.use(
        "A parallel() system cannot call explain(). Call it between ticks.",
        () -> format != null ? Graphs.of(plan(), format) : Explanation.of(plan()));
  }

  /** The caller must hold the gate, or be its visitor. */
  public Plan plan() {
    String notes =
        storage.extensions().inOrderMade().stream()
            .map(Extension::explain)
            .collect(Collectors.joining());
    return Outline.of(schedule.groups(), storage.toggles().version(), notes);
  }

  public long skippedCommands() {
    gate.checkRead();
    return queue.skipped();
  }

  /**
   * Closes the add-ons and destroys the system objects, last first, tells the observers, and then
   * closes the world, whichever of them throws.
   */
  public void close(Runnable closeWorld) {
    gate.enterBetweenTicks("A system cannot call close(). Call it between ticks.").exit();
    Deque<Runnable> lastly = new ArrayDeque<>(List.of(this::tellOfClosing, closeWorld));
    Deque<Extension> addOns = new ArrayDeque<>(storage.extensions().beginClosing());
    Control.runAll(() -> {
      if (!addOns.isEmpty() && !gate.isClosed()) {
        return addOns.removeLast()::close;
      }
      BoundSystem last =
          lastly.isEmpty() || gate.isClosed() ? null : betweenTicks(schedule::lastObject);
      return last != null ? control(last)::remove : gate.isClosed() ? null : lastly.poll();
    });
  }

  /** Stops the threads. The caller must hold the gate. */
  public void stop() {
    mailbox.close();
    executor.close();
  }

  /** The observers' commands are dropped, since no observer would hear of what those made. */
  private void tellOfClosing() {
    if (storage.observers().seeEndings()) {
      var _ =
          storage.change(() -> {
            storage.observers().closing();
            queue.throwFailure();
            queue.clear();
            return true;
          });
    }
  }

  private void stopWatching() {
    watched = null;
    mailbox.isWatched = false;
  }

  private BoundSystem add(SystemSpec system) {
    return schedule.add(INTERNALS.definitionOf(checked(system)));
  }

  private Workspace workspaceForChosenRows(int hand) {
    Workspace work = chosenRowsWork[hand];
    if (work == null) {
      work = new Workspace(hand, null);
      chosenRowsWork[hand] = work;
    }
    return work;
  }

  private Scheduled control(Member member) {
    return new Control(member, schedule, gate);
  }

  private <T extends @Nullable Object> T betweenTicks(Supplier<T> change) {
    Lease lease =
        gate.enterBetweenTicks(
            "A system cannot call schedule() or group(). Call it between ticks.");
    try {
      return change.get();
    } finally {
      lease.exit();
    }
  }

  private void runOnce(BoundSystem system) {
    try {
      ticker.run(system);
    } finally {
      system.body.stop();
    }
  }

  private void runReader(Readers.Kept reader) {
    if (reader.running) {
      throw new IllegalStateException(
          reader.system.name + " reads changes or events, so it cannot run inside itself.");
    }
    reader.running = true;
    try {
      ticker.run(reader.system);
    } finally {
      reader.running = false;
    }
  }

  private static Spec<?> checked(Spec<?> system) {
    return requireNonNull(system, "The system is null. Make one with Systems.each().");
  }
}
