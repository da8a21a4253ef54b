package dev.furrow.scheduler;

import dev.furrow.Tick;
import dev.furrow.query.Binder;
import dev.furrow.spi.SystemDefinition;
import dev.furrow.storage.Gate;
import dev.furrow.storage.Gate.Lease;
import dev.furrow.storage.Gate.Phase;
import dev.furrow.storage.Storage;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One world's systems and clock. Any thread may call it: the gate refuses those that must not. */
public final class Scheduler {
  private final Storage storage;
  private final Gate gate;
  private final Binder binder;
  private final CommandQueue queue;
  private final StageExecutor executor;
  private final List<BoundSystem> schedule = new ArrayList<>();
  private @Nullable List<Stage> stages;
  private long completed;

  /** The tick in progress, or else the last one. */
  private Tick latest = Tick.of(0, 0);

  public Scheduler(Storage storage, int threads, boolean simd) {
    this.storage = storage;
    this.gate = storage.gate();
    this.binder = new Binder(storage, simd);
    this.queue = new CommandQueue(storage);
    this.executor = new StageExecutor(storage, queue, threads);
  }

  public void schedule(SystemDefinition system) {
    Lease lease = gate.enter("A system cannot call schedule(). Call it between ticks.");
    try {
      schedule.add(BoundSystem.of(system, binder));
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
      runAndApply(stages(), latest);
      completed++;
    } finally {
      lease.exit();
    }
  }

  public void run(SystemDefinition system) {
    Lease lease = gate.enterOrNest("A parallel() system cannot call run(). Remove parallel().");
    try {
      Stage stage = new Stage(List.of(BoundSystem.of(system, binder)));
      Tick tick = Tick.of(latest.seconds(), completed);
      if (gate.phase() == Phase.IDLE) {
        runAndApply(List.of(stage), tick);
      } else {
        runNested(stage, tick);
      }
    } finally {
      lease.exit();
    }
  }

  public String explain() {
    Lease lease =
        gate.enterOrNest("A parallel() system cannot call explain(). Call it between ticks.");
    try {
      return Explanation.of(stages());
    } finally {
      lease.exit();
    }
  }

  public long skippedCommands() {
    gate.checkRead();
    return queue.skipped();
  }

  /** Stops the threads. The caller must hold the gate. */
  public void close() {
    executor.close();
  }

  private List<Stage> stages() {
    if (stages == null) {
      stages = Stage.plan(schedule);
    }
    return stages;
  }

  private void runAndApply(List<Stage> plan, Tick tick) {
    storage.settle();
    gate.switchTo(Phase.TICKING);
    try {
      for (int i = 0; i < plan.size(); i++) {
        executor.run(plan.get(i), tick);
      }
      queue.apply(tick);
    } finally {
      gate.switchTo(Phase.IDLE);
      queue.clear();
      // Keeps the cleaner of a world that nobody holds from freeing it in mid-tick.
      Reference.reachabilityFence(this);
    }
  }

  private void runNested(Stage stage, Tick tick) {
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
