package dev.furrow.scheduler;

import dev.furrow.query.PairsBody;
import dev.furrow.scheduler.crew.Job;
import dev.furrow.storage.Tables;

/** Systems that begin and end together, with no barrier between them. */
abstract sealed class Stage implements Job permits ChunkStage, PairStage {
  final SectionRun run;

  /** Positions in the section, ascending. */
  final int[] members;

  private final int[] successors;
  private boolean anyRuns;

  Stage(SectionRun run, int[] members, int[] successors) {
    this.run = run;
    this.members = members;
    this.successors = successors;
  }

  static Stage of(SectionRun run, int[] members, int[] successors) {
    return run.systems[members[0]].body instanceof PairsBody pairs
        ? new PairStage(run, members, successors, pairs)
        : new ChunkStage(run, members, successors);
  }

  /**
   * Brings its tasks and its systems' weights up to date.
   *
   * @param slice the most rows in a task, a power of two from 64 up, so that tasks share no word of
   *     bits
   */
  abstract void refresh(Tables tables, int slice);

  /** Returns about how many tasks it has. */
  abstract long tasks();

  /** Goes back to before its first round. */
  abstract void rewind();

  /** Moves to the next round, and returns how many tasks that has. */
  abstract int advance();

  abstract void run(int task, Worker worker);

  /** Returns how long its systems will take, or NaN if that is not known. */
  final double nanos() {
    double nanos = 0;
    for (int position : members) {
      if (run.weights[position] > 0 && run.hasTurn(position)) {
        nanos += run.systems[position].cost.nanos(run.weights[position]);
      }
    }
    return nanos;
  }

  @Override
  public final int[] successors() {
    return successors;
  }

  @Override
  public final void begin() {
    anyRuns = false;
    boolean outOfOrder = run.isShared() && tasks() > 1;
    for (int position : members) {
      if (run.prepare(position, outOfOrder)) {
        anyRuns = true;
        // The next sender's events must wait for the last of this one's.
        outOfOrder |= run.systems[position].body.outputs() != null;
      }
    }
    rewind();
  }

  @Override
  public final int nextRound() {
    return anyRuns ? advance() : 0;
  }

  @Override
  public final void run(int from, int to, int hand) {
    Worker worker = run.worker(hand);
    boolean parallel = run.systems[0].trust != BoundSystem.Trust.NONE;
    if (parallel) {
      worker.commands().setOpen(true);
    }
    try {
      for (int task = from; task < to; task++) {
        run(task, worker);
      }
    } finally {
      if (parallel) {
        worker.commands().setOpen(false);
      }
    }
  }

  @Override
  public final void end() {
    for (int i = 0; anyRuns && i < members.length; i++) {
      run.land(members[i], tasks());
    }
  }
}
