package dev.furrow.scheduler;

import dev.furrow.Entity;
import dev.furrow.SystemException;
import dev.furrow.Tick;
import dev.furrow.query.Body;
import dev.furrow.query.OnceBody;
import dev.furrow.query.PerChunkBody;
import dev.furrow.scheduler.Tasks.Task;
import dev.furrow.storage.TableChunk;
import java.util.ArrayList;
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

  /** Whether the stage's events are in serial order if its tasks run in order; or in any order. */
  private final boolean sendsInTaskOrder;

  private final boolean sendsInOneTask;
  private final boolean sends;
  private boolean holdsEvents;
  private Tick tick = Tick.of(0, 0);
  private volatile long firstFailure = NO_FAILURE;
  private @Nullable SystemException failure;

  StageRun(List<BoundSystem> stage, Tasks tasks) {
    this.tasks = tasks;
    systems = stage.toArray(new BoundSystem[0]);
    List<BoundSystem> senders = new ArrayList<>(stage);
    senders.removeIf(system -> system.body().access().sent().isEmpty());
    sends = !senders.isEmpty();
    sendsInTaskOrder = senders.size() <= 1;
    sendsInOneTask = !sends || (sendsInTaskOrder && senders.getFirst().body() instanceof OnceBody);
  }

  /** Says whether the next tasks may run on several threads. */
  void setShared(boolean shared) {
    holdsEvents = !(shared ? sendsInOneTask : sendsInTaskOrder);
  }

  boolean holdsEvents() {
    return holdsEvents;
  }

  void begin(Tasks tasks, Tick tick) {
    this.tasks = tasks;
    this.tick = tick;
    setShared(false);
    for (BoundSystem system : systems) {
      system.body().prepare(tick);
    }
  }

  /** Runs a range of tasks, and returns their weight. */
  long run(int first, int end, Worker worker) {
    if (sends) {
      worker.workspace().outbox().setHolding(holdsEvents);
    }
    long weight = 0;
    for (int index = first; index < end; index++) {
      Task task = tasks.get(index);
      for (Task part = task; part != null; part = part.then) {
        run(index, part, worker);
      }
      weight += task.weight();
    }
    return weight;
  }

  /** Throws the first failure, if there was one. Every task must have ended. */
  void end() {
    SystemException first = failure;
    for (int system = 0; system < systems.length; system++) {
      systems[system].body().finish(system < firstFailure >>> 32);
    }
    if (first != null) {
      failure = null;
      firstFailure = NO_FAILURE;
      throw first;
    }
  }

  private void run(int index, Task task, Worker worker) {
    TableChunk chunk = task.chunk;
    int to = chunk != null && task.coversCapacity ? Math.min(task.to, chunk.count()) : task.to;
    if (to <= task.from) {
      return;
    }
    CommandBuffer commands = worker.commands();
    for (int system : task.systems) {
      // Work that comes before a failure must go on, as it may hold an earlier one.
      long order = (long) system << 32 | index;
      if (order >= firstFailure) {
        return;
      }
      int start = commands.size();
      try {
        Body body = systems[system].body();
        if (chunk != null) {
          ((PerChunkBody) body).run(chunk, task.from, to, worker.workspace());
        } else {
          ((OnceBody) body).run(worker.workspace());
        }
      } catch (Throwable cause) {
        fail(order, systems[system], chunk, worker, cause);
        return;
      } finally {
        if (holdsEvents) {
          worker.workspace().outbox().endStretch(order);
        }
      }
      if (commands.size() > start && systems[system].trust() != BoundSystem.Trust.NONE) {
        worker
            .spans()
            .add(new Span(order, systems[system].name(), commands, start, commands.size()));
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
