package dev.furrow.spatial;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.spi.Trail;
import java.util.Arrays;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** What one query found. A {@link Finder} uses it again and again. */
final class Found extends Hits {
  static final long FREE = Long.MIN_VALUE;

  final Finder finder;
  final Copy[] copies;
  private final Index index;

  /** Null if it keeps to the state in which its system began. */
  private final @Nullable Trail trail;

  /** Rises when the cursor that has it must stop. */
  int generation;

  /**
   * It is {@link #FREE}; or that plus the finder's clock, if its cursor was only counted; or the
   * clock when its cursor last moved.
   */
  long used = FREE;

  private long epoch;

  Found(Finder finder) {
    this.finder = finder;
    this.copies = finder.copies;
    this.index = finder.index;
    this.trail = finder.isLive ? index.trail : null;
  }

  void begin(long clock) {
    generation++;
    used = clock;
    count = 0;
    epoch = index.epoch;
  }

  long handle(int at) {
    return index.handleAt(places[at]);
  }

  /** Returns whether the copies are what a reader should see. */
  boolean isFresh() {
    return trail == null || (trail.isQuiet() && epoch == index.epoch);
  }

  boolean has(int at, Class<? extends Component> type) {
    Copy copy = copyOf(type);
    return copy != null
        ? copy.has((int) places[at])
        : index.host.edit().isEnabled(new Entity(handle(at)), type);
  }

  <T extends Component> T get(int at, Class<T> type) {
    Copy copy = copyOf(type);
    Component value = copy == null ? null : copy.get((int) places[at]);
    if (value != null) {
      return type.cast(value);
    }
    Entity entity = new Entity(handle(at));
    T live = index.host.edit().get(entity, type);
    if (!has(at, type)) {
      throw new NoSuchElementException(
          "The %s of entity %s is disabled. Check has() first, or use with()."
              .formatted(type.getSimpleName(), entity));
    }
    return live;
  }

  /** Drops those from a position on that lack a type. */
  void keep(int from, Class<? extends Component> type) {
    int kept = from;
    for (int at = from; at < count; at++) {
      if (has(at, type)) {
        move(at, kept++);
      }
    }
    count = kept;
  }

  Entities entities() {
    long[] handles = new long[count];
    Arrays.setAll(handles, this::handle);
    return INTERNALS.listed(handles, count);
  }

  /** Ends the query. */
  int countEqual(Component value, Class<? extends Component> type) {
    int equal = 0;
    for (int at = 0; at < count; at++) {
      equal += has(at, type) && value.equals(get(at, type)) ? 1 : 0;
    }
    used = FREE;
    return equal;
  }

  private @Nullable Copy copyOf(Class<?> type) {
    return isFresh() ? finder.copyOf(type) : null;
  }
}
