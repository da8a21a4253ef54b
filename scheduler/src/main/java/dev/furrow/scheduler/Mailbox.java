package dev.furrow.scheduler;

import static java.util.Objects.requireNonNull;

import dev.furrow.Commands;
import dev.furrow.Inbox;
import dev.furrow.spi.Calls;
import dev.furrow.spi.Ticks;
import dev.furrow.storage.Gate;
import dev.furrow.storage.Storage;
import dev.furrow.storage.events.Events;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A world's {@link Inbox}. Any thread may post; the one that holds the world takes. */
final class Mailbox implements Inbox {
  /**
   * @param number its place among all that were posted; 0 for one from a file, which came first
   */
  record Posted(CommandBuffer commands, @Nullable Calls calls, boolean isFromSystem, long number)
      implements Ticks.Batch {}

  private final Storage storage;
  private final Events events;
  private final Deque<Posted> batches = new ArrayDeque<>();
  private long posts;
  private boolean closed;

  /** Lets a tick skip the lock. */
  private volatile int size;

  volatile boolean isWatched;

  Mailbox(Storage storage, Events events) {
    this.storage = storage;
    this.events = events;
  }

  @Override
  public void submit(Consumer<Commands> batch) {
    requireNonNull(batch, "The function is null. Pass one that records commands.");
    post(record(batch, storage.gate().isInside()));
  }

  /** A system's batch is part of the world's state, so snapshots need its calls. */
  Posted record(Consumer<Commands> batch, boolean isFromSystem) {
    CommandBuffer buffer = new CommandBuffer(storage, events);
    Calls calls = null;
    buffer.setOpen(true);
    try {
      if (isFromSystem || isWatched) {
        calls = Calls.of(batch, buffer);
      } else {
        batch.accept(buffer);
      }
    } finally {
      buffer.setOpen(false);
    }
    return new Posted(buffer, calls, isFromSystem, 0);
  }

  /** Adds the batches that systems posted to a list. */
  synchronized void save(List<Ticks.Batch> posted) {
    if (size > 0) {
      batches.stream().filter(Posted::isFromSystem).forEach(posted::add);
    }
  }

  /** Replaces those. Batches from outside are input that has yet to arrive, so they stay. */
  synchronized void restore(List<Ticks.Batch> posted) {
    batches.removeIf(Posted::isFromSystem);
    if (!posted.isEmpty()) {
      List<Posted> all = new ArrayList<>(batches);
      posted.forEach(batch -> all.add((Posted) batch));
      all.sort(Comparator.comparingLong(Posted::number));
      batches.clear();
      batches.addAll(all);
    }
    size = batches.size();
  }

  int size() {
    return size;
  }

  synchronized CommandBuffer take() {
    size = batches.size() - 1;
    return batches.removeFirst().commands();
  }

  /** Takes a batch out if it is next, and returns its commands either way. */
  @SuppressWarnings("ReferenceEquality") // Two batches of the same commands are two.
  synchronized CommandBuffer take(Ticks.Batch batch) {
    return batches.peekFirst() == batch ? take() : ((Posted) batch).commands();
  }

  synchronized List<Ticks.Batch> waiting() {
    return List.copyOf(batches);
  }

  synchronized void discard(Predicate<Ticks.Batch> which) {
    batches.removeIf(which);
    size = batches.size();
  }

  synchronized void close() {
    closed = true;
    batches.clear();
  }

  private synchronized void post(Posted batch) {
    if (closed) {
      throw Gate.closed();
    }
    batches.addLast(new Posted(batch.commands(), batch.calls(), batch.isFromSystem(), ++posts));
    size = batches.size();
  }
}
