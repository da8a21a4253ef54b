package dev.furrow.scheduler;

import dev.furrow.query.PairsBody;
import dev.furrow.query.kernel.SlotBlocks;
import dev.furrow.storage.Tables;

/**
 * The stage of a {@code pairs} system. Each round has the tiles whose strips are equally far apart.
 */
final class PairStage extends Stage {
  private final PairsBody body;
  private int distance;

  /** The number of the round's first task. */
  private long first;

  PairStage(SectionRun run, int[] members, int[] successors, PairsBody body) {
    super(run, members, successors);
    this.body = body;
  }

  @Override
  void refresh(Tables tables, int slice) {
    run.weights[members[0]] = body.pairs();
  }

  @Override
  long tasks() {
    return Math.ceilDiv(run.weights[members[0]], SlotBlocks.TILE * SlotBlocks.TILE / 2);
  }

  @Override
  void rewind() {
    distance = -1;
  }

  @Override
  int advance() {
    first = (long) ++distance * body.strips();
    return body.strips() - distance;
  }

  @Override
  void run(int task, Worker worker) {
    Task tile = new Task();
    tile.from = task;
    tile.to = task + distance;
    run.run(members[0], first + task, tile, worker);
  }
}
