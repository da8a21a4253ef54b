package dev.furrow.scheduler;

import dev.furrow.Commands;
import dev.furrow.Entity;
import dev.furrow.SystemException;
import dev.furrow.Tick;
import dev.furrow.query.kernel.Workspace;
import dev.furrow.storage.Gate.Phase;
import dev.furrow.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The stretches of the workers' buffers that are waiting to apply, in the order that they will.
 * Only the thread that holds the world may call it.
 */
final class CommandQueue {
  private final Storage storage;
  private final CommandApplier applier;
  private final List<Worker> workers = new ArrayList<>();

  /** For each stretch: the system, and in the ints its worker, its start and its end. */
  private final List<BoundSystem> systems = new ArrayList<>();

  private final IntArrayList spans = new IntArrayList();

  /** The serial system that is recording into worker 0's buffer, and where it began. */
  private @Nullable BoundSystem recording;

  private int recordingFrom;

  CommandQueue(Storage storage) {
    this.storage = storage;
    this.applier = new CommandApplier(storage);
  }

  Worker worker(int number) {
    while (workers.size() <= number) {
      workers.add(
          new Worker(workers.size(), new CommandBuffer(storage.catalog()), new Workspace()));
    }
    return workers.get(number);
  }

  long skipped() {
    return applier.skipped();
  }

  /** Queues all that has been recorded so far, and returns a place to {@link #dropAfter}. */
  int mark() {
    recordFor(recording);
    return systems.size();
  }

  void dropAfter(int mark) {
    while (systems.size() > mark) {
      systems.removeLast();
      for (int i = 0; i < 3; i++) {
        spans.removeAtIndex(spans.size() - 1);
      }
    }
  }

  /**
   * Queues what the calling thread records from now on as this system's, in the order recorded.
   * With null, whoever records must {@link #add} it. Returns the system before.
   */
  @Nullable BoundSystem recordFor(@Nullable BoundSystem system) {
    BoundSystem before = recording;
    int end = worker(0).commands().size();
    if (before != null && end > recordingFrom) {
      add(before, 0, recordingFrom, end);
    }
    recording = system;
    recordingFrom = end;
    return before;
  }

  void add(BoundSystem system, int worker, int from, int to) {
    systems.add(system);
    spans.add(worker);
    spans.add(from);
    spans.add(to);
  }

  /** Applies every command, with those that callbacks add on the way. */
  void apply(Tick tick) {
    for (int i = 0; i < systems.size(); i++) {
      CommandBuffer buffer = worker(spans.get(i * 3)).commands();
      int end = spans.get(i * 3 + 2);
      for (int at = spans.get(i * 3 + 1); at < end; ) {
        at = applier.applyNext(buffer, at, end);
        CommandApplier.Birth birth = applier.takeBirth();
        if (birth != null) {
          callBack(systems.get(i), birth.callback(), birth.entity(), tick);
        }
      }
    }
  }

  void clear() {
    if (!systems.isEmpty()) {
      systems.clear();
      spans.clear();
    }
    for (int i = 0; i < workers.size(); i++) {
      workers.get(i).commands().clear();
    }
  }

  private void callBack(
      BoundSystem system, BiConsumer<Entity, Commands> callback, Entity entity, Tick tick) {
    Phase outer = storage.gate().switchTo(Phase.SERIAL);
    recordFor(system);
    try {
      callback.accept(entity, worker(0).commands());
    } catch (Throwable cause) {
      throw new SystemException(system.name(), entity, tick.number(), cause);
    } finally {
      recordFor(null);
      storage.gate().switchTo(outer);
    }
  }
}
