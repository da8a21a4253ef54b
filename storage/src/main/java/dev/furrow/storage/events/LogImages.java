package dev.furrow.storage.events;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.furrow.archetype.Layout;
import dev.furrow.spi.image.LogImage;
import dev.furrow.spi.image.Piece;
import dev.furrow.storage.image.Stock;
import java.lang.foreign.MemorySegment;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies a log to an image, and back. */
final class LogImages {
  private LogImages() {}

  static void save(EventLog log, LogImage image, Stock stock) {
    int count = (int) (log.end - log.first);
    int each = log.layout.references();
    Piece events = stock.rows(count, log.stride * Long.BYTES, each);
    image.events = events;
    image.type = log.layout.type();
    image.removed = log.removed;
    image.first = log.first;
    image.lastTickEnd = log.lastTickEnd;
    image.earlierTickEnd = log.recent;
    for (int done = 0; done < count; ) {
      int at = (int) (log.first + done) & (log.capacity - 1);
      int run = Math.min(count - done, log.capacity - at);
      MemorySegment.copy(
          log.words,
          at * log.stride,
          events.memory,
          JAVA_LONG,
          (long) done * events.stride,
          run * log.stride);
      System.arraycopy(log.objects, at * each, events.objects, done * each, run * each);
      done += run;
    }
    for (int i = 0; i < log.cursors.size(); i++) {
      image.cursors.put(log.cursors.get(i).reader, log.cursors.get(i).next);
    }
  }

  static void check(Layout layout, LogImage image) {
    long count = requireNonNull(image.events).count;
    long end = image.first + count;
    boolean fits =
        count * Math.max(1, Math.max(EventLog.strideOf(layout), layout.references()))
            <= EventLog.MAX_WORDS / 2;
    if (!fits
        || image.first < 0
        || end < 0
        || end > Long.MAX_VALUE / 2
        || image.earlierTickEnd < 0
        || image.earlierTickEnd > image.lastTickEnd
        || image.lastTickEnd > end
        || image.cursors.toMap().values().stream().anyMatch(next -> next < 0 || next > end)) {
      throw new IllegalArgumentException(
          "the numbers of its " + layout.name() + " events are out of range");
    }
  }

  /**
   * @param image null if the log had no events yet
   */
  static void restore(EventLog log, @Nullable LogImage image, boolean keepsPlaces) {
    log.dropUpTo(log.end);
    log.first = image == null ? 0 : image.first;
    log.end = log.first;
    log.lastTickEnd = image == null ? 0 : image.lastTickEnd;
    log.recent = image == null ? 0 : image.earlierTickEnd;
    if (image != null) {
      refill(log, requireNonNull(image.events));
    }
    if (keepsPlaces) {
      log.cursors.removeIf(cursor -> cursor.isUnclaimed);
      (image == null ? Set.<String>of() : image.cursors.toMap().keySet()).forEach(log::keepFor);
    }
    for (int i = 0; i < log.cursors.size(); i++) {
      EventLog.Cursor cursor = log.cursors.get(i);
      cursor.next = image == null ? 0 : image.cursors.get(cursor.reader, log.start());
    }
  }

  private static void refill(EventLog log, Piece events) {
    int count = (int) events.count;
    int each = log.layout.references();
    if (count > log.capacity) {
      log.resize(count);
    }
    for (int done = 0; done < count; ) {
      int at = (int) (log.first + done) & (log.capacity - 1);
      int run = Math.min(count - done, log.capacity - at);
      MemorySegment.copy(
          events.memory,
          JAVA_LONG,
          (long) done * events.stride,
          log.words,
          at * log.stride,
          run * log.stride);
      System.arraycopy(events.objects, done * each, log.objects, at * each, run * each);
      done += run;
    }
    log.end += count;
  }
}
