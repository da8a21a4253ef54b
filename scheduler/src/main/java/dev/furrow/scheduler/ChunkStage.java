package dev.furrow.scheduler;

import dev.furrow.query.RowsBody;
import dev.furrow.query.kernel.Shortcut;
import dev.furrow.query.kernel.Workspace;
import dev.furrow.storage.Blocks;
import dev.furrow.storage.TableChunk;
import dev.furrow.storage.Tables;
import org.jspecify.annotations.Nullable;

/** A stage whose systems all run on one chunk before the next, or one system that runs once. */
final class ChunkStage extends Stage {
  /** Waves that are shorter than this run on one thread, one after another. */
  private static final double NANOS_TO_SHARE = 10_000;

  /** Fewer chunks than this stay in the cache from tick to tick. */
  private static final int TASKS_IN_CACHE = 512;

  private static final int TASKS_AHEAD = 16;
  private static final int FEW_ROWS = 128;

  private final Tasks tasks;

  // The round: a range of tasks, and whether one thread takes it all.
  private int first;
  private int end;
  private boolean together;

  ChunkStage(SectionRun run, int[] members, int[] successors) {
    super(run, members, successors);
    this.tasks = new Tasks(run.systems, members);
  }

  @Override
  void refresh(Tables tables, int slice) {
    tasks.refresh(tables, slice);
    for (int i = 0; i < members.length; i++) {
      run.weights[members[i]] = tasks.weight(i);
    }
  }

  @Override
  long tasks() {
    return tasks.size();
  }

  @Override
  void rewind() {
    end = 0;
  }

  @Override
  int advance() {
    first = end;
    together = false;
    if (!run.isShared() || !tasks.hasWaves()) {
      end = tasks.size();
      return end - first;
    }
    double nanosATask = nanos() / tasks.size();
    while (end < tasks.size()) {
      int afterWave = tasks.endOfWave(end);
      boolean isShort = afterWave == end + 1 || (afterWave - end) * nanosATask < NANOS_TO_SHARE;
      if (!isShort) {
        end = together ? end : afterWave;
        break;
      }
      together = true;
      end = afterWave;
    }
    return together ? 1 : end - first;
  }

  @Override
  void run(int task, Worker worker) {
    for (int index = first + task; index < (together ? end : first + task + 1); index++) {
      if (index % TASKS_AHEAD == 0
          && tasks.size() > TASKS_IN_CACHE
          && isSmall(tasks.get(index).chunk)) {
        preload(index, Math.min(end, index + TASKS_AHEAD), worker.workspace());
      }
      for (Task part = tasks.get(index); part != null; part = part.then) {
        run(part, index, worker);
      }
    }
  }

  private static boolean isSmall(@Nullable TableChunk chunk) {
    return chunk != null && chunk.capacity() <= FEW_ROWS;
  }

  /**
   * A small chunk's time goes on a chain of cache misses. In short loops, several chains overlap.
   */
  private void preload(int from, int to, Workspace work) {
    int sum = 0;
    for (int index = from; index < to; index++) {
      TableChunk chunk = tasks.get(index).chunk;
      sum += chunk == null ? 0 : chunk.preloadStamps();
    }
    for (int member : members) {
      if (run.systems[member].body instanceof RowsBody body) {
        for (Blocks type : body.blocksToPreload(work)) {
          for (int index = from; index < to; index++) {
            TableChunk chunk = tasks.get(index).chunk;
            sum += chunk == null ? 0 : type.preload(chunk, 0, 1);
          }
        }
      }
    }
    work.preloaded += sum;
  }

  private void run(Task task, int index, Worker worker) {
    TableChunk chunk = task.chunk;
    int to = task.end();
    for (int i = 0; task.from < to && i < task.systems.length; i++) {
      Shortcut shortcut = run.shortcuts[task.systems[i]];
      if (shortcut != null && chunk != null) {
        shortcut.run(chunk, task.from, to, worker.workspace());
      } else {
        run.run(task.systems[i], index, task, worker);
      }
    }
  }
}
