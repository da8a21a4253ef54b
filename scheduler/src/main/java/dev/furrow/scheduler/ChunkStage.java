package dev.furrow.scheduler;

import dev.furrow.query.kernel.Shortcut;
import dev.furrow.storage.TableChunk;
import dev.furrow.storage.Tables;

/** A stage whose systems all run on one chunk before the next, or one system that runs once. */
final class ChunkStage extends Stage {
  /** Waves that are shorter than this run on one thread, one after another. */
  private static final double NANOS_TO_SHARE = 10_000;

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
      for (Task part = tasks.get(index); part != null; part = part.then) {
        run(part, index, worker);
      }
    }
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
