package dev.furrow.scheduler;

import static dev.furrow.scheduler.CommandBuffer.HEAD;

import dev.furrow.Entity;
import dev.furrow.SystemException;
import dev.furrow.Tick;
import dev.furrow.query.kernel.Workspace;
import dev.furrow.storage.Gate.Phase;
import dev.furrow.storage.PackedValues;
import dev.furrow.storage.Rows;
import dev.furrow.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The stretches of the workers' buffers that are waiting to apply, in the order that they will.
 * Only the thread that holds the world may call it.
 */
final class CommandQueue {
  private final Storage storage;
  private final List<Worker> workers = new ArrayList<>();

  /** For each stretch: the system, and in the ints its worker, its start and its end. */
  private final List<BoundSystem> systems = new ArrayList<>();

  private final IntArrayList spans = new IntArrayList();

  /** The serial system that is recording into worker 0's buffer, and where it began. */
  private @Nullable BoundSystem recording;

  private int recordingFrom;
  private long skipped;

  CommandQueue(Storage storage) {
    this.storage = storage;
  }

  Worker worker(int number) {
    while (workers.size() <= number) {
      workers.add(
          new Worker(workers.size(), new CommandBuffer(storage.catalog()), new Workspace()));
    }
    return workers.get(number);
  }

  long skipped() {
    return skipped;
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
      apply(systems.get(i), buffer, spans.get(i * 3 + 1), spans.get(i * 3 + 2), tick);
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

  private void apply(BoundSystem system, CommandBuffer buffer, int at, int end, Tick tick) {
    Rows rows = storage.rows();
    PackedValues words = buffer.words;
    while (at < end) {
      int op = CommandBuffer.op(words.word(at));
      int operand = CommandBuffer.operand(words.word(at));
      long subject = words.word(at + 1);
      at += HEAD;
      boolean applied = true;
      switch (op) {
        case CommandBuffer.SPAWN -> {
          long handle = rows.spawn(words, at, operand);
          at = operand;
          if (subject != CommandBuffer.NO_CALLBACK) {
            callBack(system, buffer, (int) subject, new Entity(handle), tick);
          }
        }
        case CommandBuffer.SET -> {
          applied = rows.set(subject, words, at, operand);
          at = operand;
        }
        case CommandBuffer.REMOVE ->
            applied =
                rows.remove(subject, storage.catalog().bundle(operand)) || rows.isAlive(subject);
        default -> applied = rows.destroy(subject);
      }
      if (!applied) {
        skipped++;
      }
    }
  }

  private void callBack(
      BoundSystem system, CommandBuffer buffer, int callback, Entity entity, Tick tick) {
    Phase outer = storage.gate().switchTo(Phase.SERIAL);
    recordFor(system);
    try {
      buffer.callbacks.get(callback).accept(entity, worker(0).commands());
    } catch (Throwable cause) {
      throw new SystemException(system.name(), entity, tick.number(), cause);
    } finally {
      recordFor(null);
      storage.gate().switchTo(outer);
    }
  }
}
