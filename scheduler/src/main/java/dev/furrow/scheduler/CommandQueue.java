package dev.furrow.scheduler;

import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.LimitException;
import dev.furrow.Observer;
import dev.furrow.SystemException;
import dev.furrow.scheduler.CommandApplier.Birth;
import dev.furrow.storage.Gate.Phase;
import dev.furrow.storage.Storage;
import dev.furrow.storage.events.Events;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The stretches of the workers' buffers that are waiting to apply, in the order that they will.
 * Only the thread that holds the world may call it.
 */
final class CommandQueue {
  private static final Comparator<Span> IN_SERIAL_ORDER = Comparator.comparingLong(Span::order);

  /** Each level takes stack. */
  private static final int MAX_EDITS = 64;

  /** Observers may take turns for each entity, and a trace reads the whole world at each turn. */
  private static final int MAX_TRACED_FOLLOW_UPS = 64;

  private final Storage storage;
  private final Events events;
  private final CommandApplier applier;
  private final Edit edit;

  /**
   * One for each depth of systems inside systems. They share a buffer, which parallel systems are
   * refused.
   */
  private final List<Worker> serial = new ArrayList<>();

  /** By hand. Each is made by the thread that first needs it. */
  private final @Nullable Worker[] parallel;

  private final List<Span> spans = new ArrayList<>();

  /** The serial system that is recording, and where it began. */
  private @Nullable String recording;

  private int recordingFrom;
  private boolean applyingFollowUps;

  /** How many {@link #callEditing} calls are in progress. */
  private int edits;

  /** The spans below this are those of changes that such a call has interrupted. */
  private int floor;

  /** What an observer threw, until the change that it saw is whole. */
  private @Nullable SystemException failure;

  CommandQueue(Storage storage, Events events, Edit edit, int threads) {
    this.edit = edit;
    this.parallel = new Worker[threads];
    this.storage = storage;
    this.events = events;
    this.applier = new CommandApplier(storage);
    serial.add(new Worker(0, new CommandBuffer(storage, events)));
  }

  Worker serial(int depth) {
    while (serial.size() <= depth) {
      serial.add(new Worker(0, serial.getFirst().commands()));
    }
    return serial.get(depth);
  }

  /** Returns a worker for parallel sections. Only the thread that is that hand may call it. */
  Worker parallel(int hand) {
    Worker worker = parallel[hand];
    if (worker == null) {
      worker = new Worker(hand, new CommandBuffer(storage, events));
      parallel[hand] = worker;
    }
    return worker;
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
   * Queues what the serial workers record from now on as this system's; with null, they may record
   * nothing. Returns the system before.
   */
  @Nullable String recordFor(@Nullable String system) {
    String before = recording;
    CommandBuffer buffer = serial.getFirst().commands();
    if (before != null && buffer.size() > recordingFrom) {
      spans.add(new Span(0, before, buffer, recordingFrom, buffer.size()));
    }
    recording = system;
    recordingFrom = buffer.size();
    buffer.setOpen(system != null);
    return before;
  }

  /** Queues what a parallel section recorded, by system and then by task. */
  void collect() {
    int start = spans.size();
    for (Worker worker : parallel) {
      if (worker != null && !worker.spans().isEmpty()) {
        spans.addAll(worker.spans());
        worker.spans().clear();
      }
    }
    if (spans.size() > start + 1) {
      spans.subList(start, spans.size()).sort(IN_SERIAL_ORDER);
    }
  }

  /** Queues all of a buffer that is no worker's. */
  void add(String source, CommandBuffer buffer) {
    spans.add(new Span(0, source, buffer, 0, buffer.size()));
  }

  /** Applies every command, with those that callbacks and observers add on the way. */
  void apply(long tick) {
    apply(tick, spans.size());
  }

  /** Does the same where all the commands came from observers. */
  void applyFollowUps(long tick) {
    apply(tick, 0);
  }

  /** Returns whether the command being applied was recorded in answer to another change. */
  boolean isApplyingFollowUps() {
    return applyingFollowUps;
  }

  private void apply(long tick, int original) {
    for (int i = floor; i < spans.size(); i++) {
      applyingFollowUps = i >= original;
      apply(spans.get(i), tick);
    }
  }

  /** Does the same as {@link #apply(long)}, and names the sources each time that they change. */
  void applyTraced(long tick, Consumer<List<String>> applied) {
    int original = spans.size();
    Set<String> sources = new LinkedHashSet<>();
    for (int i = floor, followUps = 0; i < spans.size(); i++) {
      String source = spans.get(i).system();
      applyingFollowUps = i >= original;
      apply(spans.get(i), tick);
      sources.add(source);
      if (i + 1 == spans.size()
          || (!spans.get(i + 1).system().equals(source)
              && (i < original || followUps++ < MAX_TRACED_FOLLOW_UPS))) {
        applied.accept(List.copyOf(sources));
        sources.clear();
      }
    }
  }

  private void apply(Span span, long tick) {
    for (int at = span.from(); at < span.to(); ) {
      at = applyNext(span, at, tick);
      Birth birth = applier.takeBirth();
      if (birth != null && failure == null) {
        callSerially(span.system(), birth.entity(), tick, birth.callback()::accept);
      }
      throwFailure();
    }
  }

  /** Calls users' code as a serial system. Its failure is kept, if it is the first. */
  void callSerially(String name, Entity entity, long tick, Observer.OfEntity code) {
    Phase outerPhase = storage.gate().switchTo(Phase.SERIAL);
    String outer = recordFor(name);
    SystemException earlier = failure;
    failure = null;
    try {
      code.accept(entity, serial.getFirst().commands());
    } catch (Throwable cause) {
      failure =
          cause instanceof SystemException inner && inner.system().equals(name)
              ? inner
              : new SystemException(name, entity, tick, cause);
    } finally {
      failure = earlier != null ? earlier : failure;
      recordFor(outer);
      storage.gate().switchTo(outerPhase);
    }
  }

  /**
   * Calls users' code as a sequential system, in the middle of other changes. Failures are as
   * above.
   */
  void callEditing(String name, Entity entity, long tick, Runnable code) {
    String outer = recordFor(null);
    int outerFloor = floor;
    boolean followUps = applyingFollowUps;
    SystemException earlier = failure;
    failure = null;
    floor = spans.size();
    Phase outerPhase = storage.gate().beginEdit();
    try {
      edits++;
      checkRoomToEdit(0);
      code.run();
    } catch (Throwable cause) {
      failure =
          cause instanceof SystemException inner
              ? inner
              : new SystemException(name, entity, tick, cause);
    } finally {
      edits--;
      storage.gate().endEdit(outerPhase);
      storage.settle();
      floor = outerFloor;
      applyingFollowUps = followUps;
      failure = earlier != null ? earlier : failure;
      recordFor(outer);
    }
  }

  void checkRoomToEdit(int more) {
    if (edits + more > MAX_EDITS) {
      throw new IllegalStateException(
          "Changes keep setting each other off, and are nested %d deep. Give them a condition that ends it."
              .formatted(MAX_EDITS));
    }
  }

  int edits() {
    return edits;
  }

  boolean isInsideEdit() {
    return edits > 0;
  }

  /** Throws the failure that is kept, once. */
  void throwFailure() {
    SystemException first = failure;
    failure = null;
    if (first != null) {
      throw first;
    }
  }

  void clear() {
    applyingFollowUps = false;
    failure = null;
    if (isInsideEdit()) {
      dropAfter(floor);
      return;
    }
    spans.clear();
    serial.getFirst().commands().clear();
    recordingFrom = 0;
    for (Worker worker : parallel) {
      if (worker != null) {
        worker.commands().clear();
      }
    }
  }

  private int applyNext(Span span, int at, long tick) {
    long head = span.buffer().words.words()[at];
    if (CommandBuffer.op(head) == CommandBuffer.EDIT) {
      Consumer<Edit> change = span.buffer().edits.get(CommandBuffer.operand(head));
      callEditing(span.system(), Entity.NONE, tick, () -> change.accept(edit));
      return at + CommandBuffer.HEAD;
    }
    try {
      return applier.applyNext(span.buffer(), at, span.to());
    } catch (LimitException e) {
      throw e;
    } catch (RuntimeException refusal) {
      throw new SystemException(span.system(), Entity.NONE, tick, refusal);
    }
  }
}
