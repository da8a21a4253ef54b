package dev.furrow.storage.events;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.EventReader;
import dev.furrow.Removed;
import dev.furrow.archetype.Layout;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The events that one run of a system is given. Any thread of that run may read it. */
public final class Window {
  /** How many events an iterator loads ahead. */
  static final int PRELOAD = 1024;

  private static final int WORDS_A_LINE = 8;

  final long[] words;
  final @Nullable Object[] objects;
  final int mask;
  final long from;
  final int size;
  final long lost;
  boolean expired;

  private final Layout layout;

  @SuppressWarnings("unused") // Stored so that the loads happen.
  private long preloaded;

  Window(EventLog log, long from, int size, long lost) {
    this.layout = log.layout;
    this.words = log.words;
    this.objects = log.objects;
    this.mask = log.capacity - 1;
    this.from = from;
    this.size = size;
    this.lost = lost;
  }

  /**
   * Brings some events into the cache. These loads overlap, where a reader's longer loop's do not.
   */
  void preload(int index) {
    int stride = words.length / (mask + 1);
    int first = (((int) from + index) & mask) * stride;
    int end = Math.min(words.length, first + Math.min(PRELOAD, size - index) * stride);
    long sum = 0;
    for (int at = first; at < end; at += WORDS_A_LINE) {
      sum += words[at];
    }
    preloaded = sum;
  }

  /** Returns the parameter for a system that reads events. */
  public EventReader<Object> reader() {
    return EventCompiler.prototypeReader(layout.type()).over(this);
  }

  /** Returns the parameter for a system that reads removals. */
  public Removed<Component> removals() {
    return new Removals(reader());
  }

  private record Removals(EventReader<Object> entities) implements Removed<Component> {
    @Override
    public int size() {
      return entities.size();
    }

    @Override
    public Entity get(int index) {
      return (Entity) entities.get(index);
    }

    @Override
    public long lost() {
      return entities.lost();
    }

    @Override
    @SuppressWarnings("unchecked") // A log of removals holds only entities.
    public Iterator<Entity> iterator() {
      return (Iterator<Entity>) (Iterator<?>) entities.iterator();
    }
  }
}
