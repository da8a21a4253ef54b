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
 * Runs a stage's tasks, and puts their commands and failures back into serial order: by system, and
 * then by task. Many threads may call {@link #run}, each with tasks of its own.
 */
final class StageRun {
  private static final long NO_FAILURE = Long.MAX_VALUE;

  /** The ints that say where one task's commands are: the worker, the start and the end. */
  private static final int SPAN = 3;

  private Tasks tasks;
  private final BoundSystem[] systems;

  /** For each system that takes commands in parallel, a span for each task. */
  private final int[] @Nullable [] spans;

  private Tick tick = Tick.of(0, 0);
  private volatile long firstFailure = NO_FAILURE;
  private @Nullable SystemException failure;

  StageRun(List<BoundSystem> stage, Tasks tasks) {
    this.tasks = tasks;
    systems = stage.toArray(BoundSystem[]::new);
    spans = new int[systems.length][];
  }

  int size() {
    return tasks.size();
  }

  void begin(Tasks tasks, Tick tick) {
    this.tasks = tasks;
    this.tick = tick;
    for (int s = 0; s < systems.length; s++) {
      BoundSystem system = systems[s];
      if (system.body() instanceof Body.PerChunk body) {
        body.prepare(tick);
      }
      int[] known = spans[s];
      if (system.recordsOutOfOrder() && (known == null || known.length < tasks.size() * SPAN)) {
        spans[s] = new int[tasks.size() * SPAN * 2];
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

  /** Hands the commands on, and throws the first failure. Every task must have ended. */
  void end(CommandQueue queue) {
    for (int s = 0; s < systems.length; s++) {
      int[] recorded = spans[s];
      for (int at = 0; recorded != null && at < tasks.size() * SPAN; at += SPAN) {
        if (recorded[at + 2] != 0) {
          queue.add(systems[s], recorded[at], recorded[at + 1], recorded[at + 2]);
          recorded[at + 2] = 0;
        }
      }
    }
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
      int[] recorded = spans[system];
      if (recorded != null && commands.size() > start) {
        recorded[index * SPAN] = worker.number();
        recorded[index * SPAN + 1] = start;
        recorded[index * SPAN + 2] = commands.size();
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
