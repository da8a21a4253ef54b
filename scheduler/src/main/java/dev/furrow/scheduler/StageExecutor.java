package dev.furrow.scheduler;

import dev.furrow.Tick;
import dev.furrow.scheduler.BoundSystem.Trust;
import dev.furrow.storage.Gate;
import dev.furrow.storage.Gate.Phase;
import dev.furrow.storage.Storage;
import dev.furrow.storage.TableChunk;
import dev.furrow.storage.Tables;

/** Decides how many threads a stage is worth, and how finely to cut it. */
final class StageExecutor {
  /** About what it takes to wake a thread, and so the least work to give one. */
  private static final long NANOS_A_THREAD = 50_000;

  /** Shorter stages are not cut finer than chunks. */
  private static final long NANOS_TO_SLICE = 1_000_000;

  private static final int SLICE = 2 * TableChunk.ROW_MULTIPLE;
  private static final int TASKS_A_THREAD = 4;

  private final Gate gate;
  private final Tables tables;
  private final CommandQueue queue;
  private final Crew crew;
  private final int threads;

  StageExecutor(Storage storage, CommandQueue queue, int threads) {
    this.gate = storage.gate();
    this.tables = storage.tables();
    this.queue = queue;
    this.crew = new Crew(gate, queue, threads);
    this.threads = threads;
  }

  void run(Stage stage, Tick tick) {
    StageRun run = stage.run;
    Tasks tasks = stage.fused.upToDate(tables, TableChunk.MAX_ROWS);
    boolean serial = stage.trust == Trust.NONE;
    Phase outer = gate.switchTo(serial ? Phase.SERIAL : Phase.PARALLEL);
    BoundSystem outerSystem = queue.recordFor(serial ? stage.systems.getFirst() : null);
    try {
      if (serial || threads == 1) {
        run.begin(tasks, tick);
        run.run(0, tasks.size(), queue.worker(0));
      } else {
        runTimed(stage, tick);
      }
    } finally {
      gate.switchTo(outer);
      queue.recordFor(outerSystem);
      run.end(queue);
    }
  }

  void close() {
    crew.close();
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
      tasks =
          stage
              .independent()
              .upToDate(tables, nanos < NANOS_TO_SLICE ? TableChunk.MAX_ROWS : SLICE);
    }
    run.begin(tasks, tick);

    long start = System.nanoTime();
    long weight = 0;
    int next = 0;
    // With no history, the first tasks show what the rest will take.
    while (!known && hands <= 1 && next < tasks.size()) {
      int end = Math.min(next * 2 + 1, tasks.size());
      weight += run.run(next, end, queue.worker(0));
      next = end;
      long elapsed = System.nanoTime() - start;
      if (elapsed > NANOS_A_THREAD / 2) {
        hands = handsFor((double) elapsed / (double) weight * (double) (tasks.weight() - weight));
      }
    }
    hands = Math.min(hands, tasks.size() - next);
    weight +=
        hands > 1 ? crew.share(run, next, hands) : run.run(next, tasks.size(), queue.worker(0));
    stage.cost.record(System.nanoTime() - start, weight);
  }

  private int handsFor(double nanos) {
    return (int) Math.min(threads, nanos / NANOS_A_THREAD);
  }
}
