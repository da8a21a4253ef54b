package dev.furrow.scheduler;

import dev.furrow.Entity;
import dev.furrow.SystemException;
import dev.furrow.Tick;
import dev.furrow.query.Body;
import dev.furrow.query.OnceBody;
import dev.furrow.scheduler.Tasks.Task;
import dev.furrow.storage.TableChunk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a stage's tasks, and ranks their commands and failures in serial order: by system, and then
 * by task. Many threads may call {@link #run}, each with tasks of its own.
 */
final class StageRun {
  private static final long NO_FAILURE = Long.MAX_VALUE;

  private Tasks tasks;
  private final BoundSystem[] systems;

  private Tick tick = Tick.of(0, 0);
  private volatile long firstFailure = NO_FAILURE;
  private @Nullable SystemException failure;

  StageRun(List<BoundSystem> stage, Tasks tasks) {
    this.tasks = tasks;
    systems = stage.toArray(BoundSystem[]::new);
  }

  int size() {
    return tasks.size();
  }

  void begin(Tasks tasks, Tick tick) {
    this.tasks = tasks;
    this.tick = tick;
    for (BoundSystem system : systems) {
      if (system.body() instanceof Body.PerChunk body) {
        body.prepare(tick);
      }
    }
  }

  /** Runs a range of tasks, and returns their weight. */
  long run(int first, int end, Worker worker) {
    long weight = 0;
    for (int index = first; index < end; index++) {
      Task task = tasks.get(index);
      run(index, task, worker);
      weight += task.weight();
    }
    return weight;
  }

  /** Throws the first failure, if there was one. Every task must have ended. */
  void end() {
    SystemException first = failure;
    if (first != null) {
      failure = null;
      firstFailure = NO_FAILURE;
      throw first;
    }
  }

  private void run(int index, Task task, Worker worker) {
    TableChunk chunk = task.chunk;
    int to = chunk == null ? task.to : Math.min(task.to, chunk.count());
    if (to <= task.from) {
      return;
    }
    CommandBuffer commands = worker.commands();
    for (int system : task.systems) {
      // Work that comes before a failure must go on, as it may hold an earlier one.
      long order = (long) system << 32 | index;
      if (order > firstFailure) {
        return;
      }
      int start = commands.size();
      try {
        Body body = systems[system].body();
        if (chunk != null) {
          ((Body.PerChunk) body).run(chunk, task.from, to, tick, commands, worker.workspace());
        } else {
          ((OnceBody) body).run(tick, commands);
        }
      } catch (Throwable cause) {
        fail(order, systems[system], chunk, worker, cause);
        return;
      }
      if (commands.size() > start && systems[system].trust() != BoundSystem.Trust.NONE) {
        worker.spans().add(new Span(order, systems[system], commands, start, commands.size()));
      }
    }
  }

  private synchronized void fail(
      long order, BoundSystem system, @Nullable TableChunk chunk, Worker worker, Throwable cause) {
    int row = worker.workspace().takeFailedRow();
    if (order < firstFailure) {
      Entity entity = chunk != null && row >= 0 ? new Entity(chunk.handle(row)) : Entity.NONE;
      failure = new SystemException(system.name(), entity, tick.number(), cause);
      firstFailure = order;
    }
  }
}
