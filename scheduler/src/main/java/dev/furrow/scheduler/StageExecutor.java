package dev.furrow.scheduler;

import dev.furrow.Tick;
import dev.furrow.scheduler.BoundSystem.Trust;
import dev.furrow.storage.Catalog;
import dev.furrow.storage.Gate;
import dev.furrow.storage.Gate.Phase;
import dev.furrow.storage.Storage;
import dev.furrow.storage.TableChunk;
import dev.furrow.storage.Tables;
import java.lang.constant.ConstantDescs;

/** Decides how many threads a stage is worth, and how finely to cut it. */
final class StageExecutor {
  /** About what it takes to wake a thread, and so the least work to give one. */
  private static final long NANOS_A_THREAD = 50_000;

  /** Shorter stages are not cut finer than chunks. */
  private static final long NANOS_TO_SLICE = 1_000_000;

  private static final int SLICE = Long.SIZE;
  private static final int TASKS_A_THREAD = 4;

  private final Gate gate;
  private final Tables tables;
  private final Catalog catalog;
  private final CommandQueue queue;
  private final Crew crew;
  private final int threads;
  private int depth;

  StageExecutor(Storage storage, CommandQueue queue, int threads) {
    this.gate = storage.gate();
    this.tables = storage.tables();
    this.catalog = storage.catalog();
    this.queue = queue;
    this.crew = new Crew(gate, queue, threads);
    this.threads = threads;
  }

  void run(Stage stage, Tick tick) {
    stage.fused.upToDate(tables, TableChunk.MAX_ROWS);
    boolean serial = stage.trust == Trust.NONE;
    Phase outer = gate.switchTo(serial ? Phase.SERIAL : Phase.PARALLEL);
    String outerSystem = queue.recordFor(serial ? stage.systems.getFirst().name() : null);
    try {
      if (serial) {
        runSerial(stage, tick);
      } else {
        runParallel(stage, tick);
      }
    } finally {
      gate.switchTo(outer);
      queue.recordFor(outerSystem);
      stage.run.end();
    }
  }

  void close() {
    crew.close();
  }

  /** A system that runs inside another must leave that one's workspace as it was. */
  private void runSerial(Stage stage, Tick tick) {
    try {
      runHere(stage, tick, queue.serial(depth++));
    } finally {
      depth--;
    }
  }

  private static void runHere(Stage stage, Tick tick, Worker worker) {
    stage.run.begin(stage.fused, tick);
    stage.run.run(0, stage.fused.size(), worker);
  }

  private void runParallel(Stage stage, Tick tick) {
    Worker caller = queue.parallel(0);
    caller.setOpen(true);
    setContended(stage, true);
    try {
      if (threads == 1) {
        runHere(stage, tick, caller);
      } else if (stage.fused.hasWaves()) {
        runWaves(stage, tick);
      } else {
        runTimed(stage, tick);
      }
    } finally {
      setContended(stage, false);
      caller.setOpen(false);
      deliverEvents(stage.run);
      queue.collect();
    }
  }

  /** Only systems that the user vouched for can call the world, and so read rows not their own. */
  private void setContended(Stage stage, boolean contended) {
    if (stage.trust == Trust.VOUCHED) {
      for (BoundSystem system : stage.systems) {
        system
            .body()
            .access()
            .writes()
            .forEach(type -> catalog.store(type.type()).setContended(contended));
      }
    }
  }

  private void runTimed(Stage stage, Tick tick) {
    StageRun run = stage.run;
    Tasks tasks = stage.fused;
    boolean known = stage.cost.isKnown();
    double nanos = known ? stage.cost.nanos(tasks.weight()) : 0;
    // Systems that the user has marked parallel() are taken to be slow until they are timed.
    boolean presumeSlow = !known && stage.trust == Trust.VOUCHED && stage.systems.size() > 1;
    int hands = presumeSlow ? threads : handsFor(nanos);
    if (hands > 1 && tasks.size() < hands * TASKS_A_THREAD) {
      boolean stillFew = stage.independent().strands() * tasks.size() < hands * TASKS_A_THREAD;
      int slice = stillFew && nanos >= NANOS_TO_SLICE ? SLICE : TableChunk.MAX_ROWS;
      tasks = stage.independent().upToDate(tables, slice);
    }
    run.begin(tasks, tick);

    long start = System.nanoTime();
    long weight = 0;
    int next = 0;
    // With no history, the first tasks show what the rest will take.
    while (!known && hands <= 1 && next < tasks.size()) {
      int end = Math.min(next * 2 + 1, tasks.size());
      weight += run.run(next, end, queue.parallel(0));
      next = end;
      long elapsed = System.nanoTime() - start;
      if (elapsed > NANOS_A_THREAD / 2) {
        hands = handsFor((double) elapsed / (double) weight * (double) (tasks.weight() - weight));
      }
    }
    weight += runOn(hands, stage, next, tasks.size());
    stage.cost.record(System.nanoTime() - start, weight);
  }

  private void runWaves(Stage stage, Tick tick) {
    Tasks tasks = stage.fused;
    stage.run.begin(tasks, tick);
    long start = System.nanoTime();
    long weight = 0;
    for (int first = 0, end = 0; first < tasks.size(); first = end) {
      long rows = 0;
      for (; end < tasks.size() && tasks.get(end).wave == tasks.get(first).wave; end++) {
        rows += tasks.get(end).weight();
      }
      weight +=
          runOn(stage.cost.isKnown() ? handsFor(stage.cost.nanos(rows)) : 1, stage, first, end);
      deliverEvents(stage.run);
    }
    stage.cost.record(System.nanoTime() - start, weight);
  }

  /** Returns the weight that the calling thread ran. */
  private long runOn(int wanted, Stage stage, int first, int end) {
    int hands = Math.min(wanted, end - first);
    boolean shared = hands > 1 && mayShare(stage);
    stage.run.setShared(shared);
    return shared
        ? crew.share(stage.run, first, end, hands)
        : stage.run.run(first, end, queue.parallel(0));
  }

  private void deliverEvents(StageRun run) {
    if (run.holdsEvents()) {
      queue.deliverEvents();
    }
  }

  /**
   * Inside a static initialiser, a helper that touched the class would wait for the caller, which
   * waits for it. Looking is slow, so it stops once a stage has been seen outside one.
   */
  private static boolean mayShare(Stage stage) {
    if (!stage.seenOutsideInitialiser) {
      stage.seenOutsideInitialiser =
          StackWalker.getInstance()
              .walk(frames ->
                  frames.noneMatch(f -> f.getMethodName().equals(ConstantDescs.CLASS_INIT_NAME)));
    }
    return stage.seenOutsideInitialiser;
  }

  private int handsFor(double nanos) {
    return (int) Math.min(threads, nanos / NANOS_A_THREAD);
  }
}
