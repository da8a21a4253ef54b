package dev.furrow.storage.events;

import dev.furrow.LimitException;
import dev.furrow.archetype.Layout;
import dev.furrow.spi.StoredType;
import dev.furrow.storage.FullHeap;
import dev.furrow.storage.ReaderNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Events of one class, in a ring, numbered from the first ever sent. One thread at a time may
 * change it. A {@link Window} stays good while it grows, as the old arrays are left as they were.
 *
 * <p>An event's fields are packed into {@code stride} words, at the offsets of a block of one row.
 */
public final class EventLog {
  private static final int MIN_CAPACITY = 16;
  static final int MAX_WORDS = 1 << 30;

  /** Bursts often recur, so a large ring goes only after this many quiet ticks in a row. */
  private static final int QUIET_TICKS_TO_SHRINK = 64;

  final Layout layout;

  /** The type whose removals it holds, if it holds those. */
  @Nullable StoredType removed;

  long[] words;
  @Nullable Object[] objects;
  int capacity = MIN_CAPACITY;

  /** The numbers of the oldest event kept, and of the next to come. */
  long first;

  long end;

  final int stride;
  private final int backlog;
  final List<Cursor> cursors = new ArrayList<>();

  /** Where the log ended after the last tick, and after the one before. */
  long lastTickEnd;

  long recent;
  private int quietTicks;

  /** One reader's place. */
  public final class Cursor {
    long next;

    final String reader;

    /** Whether a file had it, and its reader has not started. */
    boolean isUnclaimed;

    private Cursor(String reader, long next) {
      this.reader = reader;
      this.next = next;
    }

    /** Returns the events that it has yet to read. */
    public Window open() {
      long from = Math.max(next, first);
      return new Window(EventLog.this, from, (int) (end - from), from - next);
    }

    /** Closes a window, and if it was read, moves past it. */
    public void close(Window window, boolean read) {
      window.expired = true;
      next = read ? window.from + window.size : next;
    }

    public void release() {
      cursors.remove(this);
    }
  }

  EventLog(Layout layout, int backlog) {
    this.layout = layout;
    this.stride = strideOf(layout);
    this.backlog = backlog;
    this.words = new long[capacity * stride];
    this.objects = new Object[capacity * layout.references()];
  }

  static int strideOf(Layout layout) {
    return Math.ceilDiv(layout.rowBytes(), Long.BYTES);
  }

  /** Returns a reader's place: one that a file kept for it, or else at the {@link #start}. */
  public Cursor read(String system) {
    String name =
        ReaderNames.unique(
            system,
            other ->
                cursors.stream()
                    .anyMatch(known -> known.reader.equals(other) && !known.isUnclaimed));
    Cursor cursor = keepFor(name);
    cursor.isUnclaimed = false;
    return cursor;
  }

  /** A new reader has the events of the last tick and since, but only the removals to come. */
  long start() {
    return removed != null ? end : Math.max(first, recent);
  }

  /** Adds an event that is a single {@code long}. */
  public void addWord(long word) {
    int at = room();
    words[at] = word;
    end++;
  }

  /** Returns the index for the next event, which the caller must store and then count. */
  int room() {
    if (end - first == capacity) {
      makeRoom(1);
    }
    return (int) end & (capacity - 1);
  }

  /** Adds some of another log's events. */
  void addAll(EventLog source, long from, int count) {
    if (count > capacity - (end - first)) {
      makeRoom(count);
    }
    copy(source, from, count, words, objects, capacity, end);
    end += count;
  }

  /** Drops what all readers have read, and what is past the backlog, but none of this tick's. */
  void endTick() {
    recent = lastTickEnd;
    lastTickEnd = end;
    dropUpTo(Math.min(recent, Math.max(firstUnread(), end - backlog)));
    shrinkIfQuiet(end - first);
  }

  /** Drops every event. */
  void clear() {
    long size = end - first;
    dropUpTo(end);
    shrinkIfQuiet(size);
  }

  Cursor keepFor(String reader) {
    Cursor cursor = find(reader);
    if (cursor == null) {
      cursor = new Cursor(reader, start());
      cursor.isUnclaimed = true;
      cursors.add(cursor);
    }
    return cursor;
  }

  private @Nullable Cursor find(String reader) {
    for (Cursor cursor : cursors) {
      if (cursor.reader.equals(reader)) {
        return cursor;
      }
    }
    return null;
  }

  private long firstUnread() {
    long unread = end;
    for (int i = 0; i < cursors.size(); i++) {
      unread = Math.min(unread, cursors.get(i).next);
    }
    return unread;
  }

  void dropUpTo(long number) {
    int each = layout.references();
    for (; each > 0 && first < number; first++) {
      int at = ((int) first & (capacity - 1)) * each;
      Arrays.fill(objects, at, at + each, null);
    }
    first = Math.max(first, number);
  }

  private void shrinkIfQuiet(long size) {
    quietTicks = capacity > MIN_CAPACITY * MIN_CAPACITY && size < capacity / 8 ? quietTicks + 1 : 0;
    if (quietTicks == QUIET_TICKS_TO_SHRINK) {
      resize(Math.max(MIN_CAPACITY, size * 2));
    }
  }

  private void makeRoom(int count) {
    // A world that is run but never ticked would otherwise keep every event.
    if (!cursors.isEmpty() && end - first > 2L * backlog) {
      dropUpTo(Math.min(firstUnread(), end - backlog));
    }
    if (count > capacity - (end - first)) {
      resize(end - first + count);
    }
  }

  void resize(long needed) {
    long size = Long.highestOneBit(needed - 1) * 2;
    if (size * Math.max(1, Math.max(stride, layout.references())) > MAX_WORDS) {
      throw new LimitException(
          "The unread %s events would pass the limit of 8 GiB. Spread them over more ticks."
              .formatted(layout.name()));
    }
    long[] newWords;
    @Nullable Object[] newObjects;
    try {
      newWords = new long[(int) size * stride];
      newObjects = new Object[(int) size * layout.references()];
    } catch (OutOfMemoryError _) {
      throw FullHeap.refusal(size + " " + layout.name() + " events", "Spread them over more ticks");
    }
    copy(this, first, (int) (end - first), newWords, newObjects, (int) size, first);
    words = newWords;
    objects = newObjects;
    capacity = (int) size;
    quietTicks = 0;
  }

  private static void copy(
      EventLog source,
      long from,
      int count,
      long[] words,
      @Nullable Object[] objects,
      int capacity,
      long to) {
    int stride = source.stride;
    int each = source.layout.references();
    for (int done = 0; done < count; ) {
      int read = (int) (from + done) & (source.capacity - 1);
      int write = (int) (to + done) & (capacity - 1);
      int run = Math.min(count - done, Math.min(source.capacity - read, capacity - write));
      System.arraycopy(source.words, read * stride, words, write * stride, run * stride);
      System.arraycopy(source.objects, read * each, objects, write * each, run * each);
      done += run;
    }
  }
}
