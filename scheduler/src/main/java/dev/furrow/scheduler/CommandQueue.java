package dev.furrow.scheduler;

import dev.furrow.SystemException;
import dev.furrow.Tick;
import dev.furrow.scheduler.CommandApplier.Birth;
import dev.furrow.storage.Gate.Phase;
import dev.furrow.storage.Storage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stretches of the workers' buffers that are waiting to apply, in the order that they will.
 * Only the thread that holds the world may call it.
 */
final class CommandQueue {
  private static final Comparator<Span> IN_SERIAL_ORDER = Comparator.comparingLong(Span::order);

  /** Serves serial systems alone, so that their Commands are refused inside parallel ones. */
  final Worker serial;

  private final Storage storage;
  private final CommandApplier applier;
  private final List<Worker> parallel = new ArrayList<>();
  private final List<Span> spans = new ArrayList<>();

  /** The serial system that is recording, and where it began. */
  private @Nullable BoundSystem recording;

  private int recordingFrom;

  CommandQueue(Storage storage) {
    this.storage = storage;
    this.applier = new CommandApplier(storage);
    this.serial = new Worker(storage.catalog());
  }

  /** Returns a worker for parallel stages. Number 0 is for the thread that ticks. */
  Worker parallel(int number) {
    while (parallel.size() <= number) {
      parallel.add(new Worker(storage.catalog()));
    }
    return parallel.get(number);
  }

  long skipped() {
    return applier.skipped();
  }

  /** Queues all that has been recorded so far, and returns a place to {@link #dropAfter}. */
  int mark() {
    recordFor(recording);
    return spans.size();
  }

  void dropAfter(int mark) {
    spans.subList(mark, spans.size()).clear();
  }

  /**
   * Queues what the serial worker records from now on as this system's; with null, it may record
   * nothing. Returns the system before.
   */
  @Nullable BoundSystem recordFor(@Nullable BoundSystem system) {
    BoundSystem before = recording;
    CommandBuffer buffer = serial.commands();
    if (before != null && buffer.size() > recordingFrom) {
      spans.add(new Span(0, before, buffer, recordingFrom, buffer.size()));
    }
    recording = system;
    recordingFrom = buffer.size();
    if (system != null) {
      buffer.open();
    } else {
      buffer.close();
    }
    return before;
  }

  /** Queues what a parallel stage recorded, by system and then by task. */
  void collect() {
    int start = spans.size();
    for (int i = 0; i < parallel.size(); i++) {
      List<Span> recorded = parallel.get(i).spans();
      if (!recorded.isEmpty()) {
        spans.addAll(recorded);
        recorded.clear();
      }
    }
    if (spans.size() > start + 1) {
      spans.subList(start, spans.size()).sort(IN_SERIAL_ORDER);
    }
  }

  /** Applies every command, with those that callbacks add on the way. */
  void apply(Tick tick) {
    for (int i = 0; i < spans.size(); i++) {
      Span span = spans.get(i);
      for (int at = span.from(); at < span.to(); ) {
        at = applier.applyNext(span.buffer(), at, span.to());
        Birth birth = applier.takeBirth();
        if (birth != null) {
          callBack(span.system(), birth, tick);
        }
      }
    }
  }

  void clear() {
    spans.clear();
    serial.commands().clear();
    for (int i = 0; i < parallel.size(); i++) {
      parallel.get(i).commands().clear();
    }
  }

  private void callBack(BoundSystem system, Birth birth, Tick tick) {
    Phase outer = storage.gate().switchTo(Phase.SERIAL);
    recordFor(system);
    try {
      birth.callback().accept(birth.entity(), serial.commands());
    } catch (Throwable cause) {
      throw new SystemException(system.name(), birth.entity(), tick.number(), cause);
    } finally {
      recordFor(null);
      storage.gate().switchTo(outer);
    }
  }
}
