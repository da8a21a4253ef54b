package dev.furrow.logic;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Subscriptions in the order made. The array is only ever added to or replaced, so a delivery goes
 * on through the part that was there when it began. Those that have ended go once they may be half.
 */
final class Subscribers {
  private static final Subscription[] NONE = {};

  /** A longer list has an index. */
  private static final int SHORT = 8;

  Subscription[] all = NONE;
  int size;
  private int ended;
  private @Nullable Map<Subscription, Subscription> index;

  /** Returns false if there is a like one already. */
  boolean add(Subscription subscription) {
    if (find(subscription) != null) {
      return false;
    }
    append(subscription);
    return true;
  }

  /** Takes one that is not there. */
  void append(Subscription subscription) {
    if (size == all.length) {
      compact(1);
    }
    all[size++] = subscription;
    if (index != null) {
      index.put(subscription, subscription);
    }
  }

  boolean remove(Subscription like) {
    Subscription found = find(like);
    if (found != null) {
      found.cancelled = true;
      noteEnded();
      tidy();
    }
    return found != null;
  }

  /**
   * Empties it, and makes room. Appending that many then drops none, as it would those whose
   * entities or logics a snapshot has yet to bring back.
   */
  void clear(int room) {
    all = room == 0 ? NONE : new Subscription[room];
    size = 0;
    ended = 0;
    index = room > SHORT ? new HashMap<>() : null;
  }

  boolean isEmpty() {
    for (int i = 0; i < size; i++) {
      if (!all[i].hasEnded()) {
        return false;
      }
    }
    return true;
  }

  /** Notes that one may have ended. */
  void noteEnded() {
    ended++;
  }

  void tidy() {
    if (ended * 2 > size) {
      compact(0);
    }
  }

  private @Nullable Subscription find(Subscription like) {
    if (index != null) {
      Subscription found = index.get(like);
      return found == null || found.hasEnded() ? null : found;
    }
    for (int i = 0; i < size; i++) {
      if (!all[i].hasEnded() && all[i].equals(like)) {
        return all[i];
      }
    }
    return null;
  }

  private void compact(int room) {
    Subscription[] living = new Subscription[size];
    int count = 0;
    for (int i = 0; i < size; i++) {
      if (!all[i].hasEnded()) {
        living[count++] = all[i];
      }
    }
    all = Arrays.copyOf(living, count * 2 + room);
    size = count;
    ended = 0;
    index = all.length > SHORT ? new HashMap<>() : null;
    for (int i = 0; index != null && i < size; i++) {
      index.put(all[i], all[i]);
    }
  }
}
