package dev.furrow.storage.events;

import dev.furrow.EventWriter;
import org.jspecify.annotations.Nullable;

/** Sends one class of event from one {@link Outbox}. {@link EventCompiler} makes the subclasses. */
abstract class Sender implements EventWriter<Object> {
  final EventLog shared;

  /** Holds events until their place in serial order is known. */
  final EventLog held;

  /** One of those two. */
  EventLog log;

  /** Where the stretch of held events that is being written began. */
  long heldFrom;

  private final Outbox outbox;
  private final Class<?> type;

  Sender(Outbox outbox, EventLog shared) {
    this.outbox = outbox;
    this.shared = shared;
    this.held = new EventLog(shared.layout, 0);
    this.log = shared;
    this.type = shared.layout.type();
  }

  /** Stores an event's fields, or refuses a null among them. */
  abstract void pack(Object event, long[] words, @Nullable Object[] objects, int at);

  @Override
  public void send(Object event) {
    if (event != null && event.getClass() == type && outbox.isOpen()) {
      add(event);
    } else {
      outbox.send(event);
    }
  }

  final void add(Object event) {
    EventLog to = log;
    int at = to.room();
    pack(event, to.words, to.objects, at);
    to.end++;
  }
}
