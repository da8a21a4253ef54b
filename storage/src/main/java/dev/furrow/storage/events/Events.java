package dev.furrow.storage.events;

import static java.util.Objects.requireNonNull;

import dev.furrow.archetype.Layout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One world's event logs. Any thread may find one; the rest is for the one that holds the world.
 */
public final class Events {
  private final int backlog;
  private final Map<Class<?>, EventLog> byType = new HashMap<>();
  private final List<EventLog> all = new ArrayList<>();

  private final Outbox direct;

  public Events(int backlog) {
    this.backlog = backlog;
    this.direct = new Outbox(this);
  }

  /** Returns whether a class can have a log. */
  public static boolean isEvent(Class<?> type) {
    return type.isRecord() || type.isEnum();
  }

  /** Returns the class whose log takes an event, and refuses a null. */
  public static Class<?> typeOf(Object event) {
    requireNonNull(event, "The event is null. Pass a record or an enum constant.");
    return event instanceof Enum<?> constant ? constant.getDeclaringClass() : event.getClass();
  }

  /** Throws where sending an event would. Any thread may call it. */
  public void check(Object event) {
    EventCompiler.check(layoutOf(typeOf(event)), event);
  }

  /** Returns a class's log, or throws with the reason that it cannot have one. */
  public synchronized EventLog logOf(Class<?> type) {
    return byType.computeIfAbsent(type, this::newLog);
  }

  /** Returns the classes that have a log. */
  public synchronized List<Class<?>> types() {
    return List.copyOf(byType.keySet());
  }

  /** Returns a log that {@link #send} does not reach. */
  public synchronized EventLog newLog(Class<?> type) {
    EventLog log = new EventLog(layoutOf(type), backlog);
    all.add(log);
    return log;
  }

  public void send(Object event) {
    direct.post(event);
  }

  /** Moves what some outboxes hold to the logs, in serial order. */
  public static void deliver(List<Outbox> outboxes) {
    List<Outbox.Stretch> arriving = new ArrayList<>();
    try {
      for (Outbox outbox : outboxes) {
        arriving.addAll(outbox.stretches);
      }
      arriving.sort(Comparator.comparingLong(Outbox.Stretch::order));
      for (Outbox.Stretch stretch : arriving) {
        stretch.sender().shared.addAll(stretch.sender().held, stretch.from(), stretch.count());
      }
    } finally {

      for (Outbox outbox : outboxes) {
        outbox.stretches.clear();
        for (Sender sender : outbox.senders) {
          sender.held.clear();
          sender.heldFrom = sender.held.end;
        }
      }
    }
  }

  /** No other thread adds a log between systems, so this takes no lock. */
  public void endTick() {
    for (int i = 0; i < all.size(); i++) {
      all.get(i).endTick();
    }
  }

  private static Layout layoutOf(Class<?> type) {
    if (!isEvent(type)) {
      throw new IllegalArgumentException(
          "%s cannot be an event, as it is not a record or an enum. Wrap it in a record."
              .formatted(type.getSimpleName()));
    }
    return Layout.ofData(type);
  }
}
