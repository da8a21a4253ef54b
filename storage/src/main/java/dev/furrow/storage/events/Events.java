package dev.furrow.storage.events;

import static java.util.Objects.requireNonNull;

import dev.furrow.archetype.Layout;
import dev.furrow.spi.StoredType;
import dev.furrow.spi.image.Image;
import dev.furrow.spi.image.LogImage;
import dev.furrow.storage.ReaderNames;
import dev.furrow.storage.image.Stock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
    return byType.computeIfAbsent(type, _ -> newLog(type, null));
  }

  /** Returns the classes that have a log. */
  public synchronized List<Class<?>> types() {
    return List.copyOf(byType.keySet());
  }

  /** Returns a log that {@link #send} does not reach. */
  public synchronized EventLog newLog(Class<?> type, @Nullable StoredType removed) {
    EventLog log = new EventLog(layoutOf(type), backlog);
    log.removed = removed;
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

  public synchronized void save(Image image, Stock stock) {
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).end > 0) {
        LogImage log = stock.log();
        image.logs.add(log);
        LogImages.save(all.get(i), log, stock);
      }
    }
  }

  public void check(Image image) {
    image.logs.forEach(log -> LogImages.check(layoutOf(log.type), log));
  }

  /**
   * Puts every log back as an image has it.
   *
   * @param keepsPlaces whether to keep those of readers that have not started
   */
  public synchronized void restore(Image image, boolean keepsPlaces) {
    for (int i = 0, next = 0; i < all.size(); i++) {
      EventLog log = all.get(i);
      LogImage saved = null;
      // They are mostly in the same order.
      for (int tries = 0; saved == null && tries < image.logs.size(); tries++) {
        LogImage candidate = image.logs.get(next++ % image.logs.size());
        saved =
            candidate.type == log.layout.type() && Objects.equals(candidate.removed, log.removed)
                ? candidate
                : null;
      }
      LogImages.restore(log, saved, keepsPlaces);
    }
  }

  /** Drops the places that a file kept for scheduled systems, which this program does not have. */
  public synchronized void dropUnclaimed() {
    for (EventLog log : all) {
      log.cursors.removeIf(cursor -> cursor.isUnclaimed && ReaderNames.isScheduled(cursor.reader));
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
