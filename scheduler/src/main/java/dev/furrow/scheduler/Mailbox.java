package dev.furrow.scheduler;

import static java.util.Objects.requireNonNull;

import dev.furrow.Commands;
import dev.furrow.Inbox;
import dev.furrow.storage.Gate;
import dev.furrow.storage.Storage;
import dev.furrow.storage.events.Events;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** A world's {@link Inbox}. Any thread may post; the one that holds the world takes. */
final class Mailbox implements Inbox {
  private final Storage storage;
  private final Events events;
  private final Deque<CommandBuffer> batches = new ArrayDeque<>();
  private boolean closed;

  /** Lets a tick skip the lock. */
  private volatile int size;

  Mailbox(Storage storage, Events events) {
    this.storage = storage;
    this.events = events;
  }

  @Override
  public void submit(Consumer<Commands> batch) {
    requireNonNull(batch, "The function is null. Pass one that records commands.");
    CommandBuffer buffer = new CommandBuffer(storage, events);
    buffer.setOpen(true);
    try {
      batch.accept(buffer);
    } finally {
      buffer.setOpen(false);
    }
    post(buffer);
  }

  int size() {
    return size;
  }

  synchronized CommandBuffer take() {
    size = batches.size() - 1;
    return batches.removeFirst();
  }

  synchronized void close() {
    closed = true;
    batches.clear();
  }

  private synchronized void post(CommandBuffer batch) {
    if (closed) {
      throw Gate.closed();
    }
    batches.addLast(batch);
    size = batches.size();
  }
}
