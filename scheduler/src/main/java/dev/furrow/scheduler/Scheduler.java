package dev.furrow.scheduler;

import dev.furrow.Inbox;
import dev.furrow.SystemSpec;
import dev.furrow.Tick;
import dev.furrow.query.Binder;
import dev.furrow.query.Body;
import dev.furrow.query.Filters;
import dev.furrow.spi.SystemDefinition;
import dev.furrow.storage.Gate;
import dev.furrow.storage.Gate.Lease;
import dev.furrow.storage.Gate.Phase;
import dev.furrow.storage.Observers;
import dev.furrow.storage.Storage;
import dev.furrow.storage.events.Events;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One world's systems and clock. Any thread may call it: the gate refuses those that must not. */
public final class Scheduler {
  private final Storage storage;
  private final Gate gate;
  private final Events events;
  private final Binder binder;
  private final CommandQueue queue;
  private final StageExecutor executor;
  private final ObserverCalls observerCalls;
  private final Mailbox mailbox;
  private final Readers readers = new Readers();
  private final List<BoundSystem> schedule = new ArrayList<>();
  private final List<Body> takingResources = new ArrayList<>();
  private @Nullable List<Stage> stages;
  private int plannedForToggles;
  private long completed;

  /** The tick in progress, or else the last one. */
  private Tick latest = Tick.of(0, 0);

  public Scheduler(Storage storage, Filters filters, Events events, int threads, boolean simd) {
    this.storage = storage;
    this.gate = storage.gate();
    this.events = events;
    this.binder = new Binder(storage, filters, events, simd);
    this.queue = new CommandQueue(storage, events);
    this.executor = new StageExecutor(storage, queue, threads);
    this.observerCalls = new ObserverCalls(storage, queue, () -> completed);
    this.mailbox = new Mailbox(storage, events);
  }

  public Inbox inbox() {
    return mailbox;
  }

  public Observers.Caller observerCalls() {
    return observerCalls;
  }

  public void schedule(SystemDefinition definition) {
    Lease lease = gate.enter("A system cannot call schedule(). Call it between ticks.");
    try {
      BoundSystem system = BoundSystem.of(definition, binder);
      system.body().start();
      schedule.add(system);
      if (!system.body().access().resources().isEmpty()) {
        takingResources.add(system.body());
      }
      stages = null;
    } finally {
      lease.exit();
    }
  }

  public void tick(double seconds) {
    Lease lease =
        gate.enter("A system cannot call tick(). To run one system inside it, call run().");
    try {
      latest = Tick.of(seconds, completed);
      for (int batches = mailbox.size(); batches > 0; batches--) {
        queue.add("inbox", mailbox.take());
        runAndApply(List.of(), latest);
      }
      for (int i = 0; i < takingResources.size(); i++) {
        takingResources.get(i).check();
      }
      runAndApply(stages(), latest);
      events.endTick();
      completed++;
    } finally {
      lease.exit();
    }
  }

  public void run(SystemSpec spec) {
    Lease lease = gate.enterOrNest("A parallel() system cannot call run(). Remove parallel().");
    try {
      Readers.Kept reader = readers.find(spec);
      BoundSystem system =
          reader != null ? reader.system : BoundSystem.of(spec.definition(), binder);
      system.body().check();
      if (reader == null) {
        system.body().start();
        reader = system.body().isReader() ? readers.add(spec, system) : null;
      }
      if (reader == null) {
        run(system);
      } else {
        runReader(reader);
      }
    } finally {
      lease.exit();
      Reference.reachabilityFence(spec);
    }
  }

  public String explain() {
    return storage.use(
        "A parallel() system cannot call explain(). Call it between ticks.",
        () -> Explanation.of(stages()));
  }

  public long skippedCommands() {
    gate.checkRead();
    return queue.skipped();
  }

  /** Stops the threads. The caller must hold the gate. */
  public void close() {
    mailbox.close();
    executor.close();
  }

  /** Once a type has been disabled, more tables match, and systems that were apart may meet. */
  private List<Stage> stages() {
    if (stages == null || plannedForToggles != storage.toggles().version()) {
      stages = Stage.plan(schedule);
      plannedForToggles = storage.toggles().version();
    }
    return stages;
  }

  private void runReader(Readers.Kept reader) {
    if (reader.running) {
      throw new IllegalStateException(
          reader.system.name() + " reads changes or events, so it cannot run inside itself.");
    }
    reader.running = true;
    try {
      run(reader.system);
    } finally {
      reader.running = false;
    }
  }

  private void run(BoundSystem system) {
    Stage stage = new Stage(List.of(system));
    Tick tick = Tick.of(latest.seconds(), completed);
    if (gate.phase() == Phase.IDLE) {
      runAndApply(List.of(stage), tick);
    } else {
      runNested(stage, tick);
    }
  }

  private void runAndApply(List<Stage> plan, Tick tick) {
    storage.settle();
    readers.dropForgotten();
    gate.switchTo(Phase.TICKING);
    try {
      for (int i = 0; i < plan.size(); i++) {
        executor.run(plan.get(i), tick);
      }
      queue.apply(tick.number());
    } finally {
      gate.switchTo(Phase.IDLE);
      queue.clear();
      observerCalls.reset();
      // Keeps the cleaner of a world that nobody holds from freeing it in mid-tick.
      Reference.reachabilityFence(this);
    }
  }

  private void runNested(Stage stage, Tick tick) {
    storage.markPendingChanges();
    int mark = queue.mark();
    try {
      executor.run(stage, tick);
    } catch (RuntimeException | Error e) {
      // The outer system may catch this and go on.
      queue.dropAfter(mark);
      throw e;
    }
  }
}
