package dev.furrow.app;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A set of providers, in the order added. Each remembers its own position, which saves the cache
 * misses of a hash table: an eighth of the time that a large scene takes.
 */
final class Roll {
  /** A provider can be on one roll of each kind. */
  enum Kind {
    PENDING,
    WITHDRAWN
  }

  private final Kind kind;

  /** Null where one has been removed. */
  private List<@Nullable Provider> places = new ArrayList<>();

  private int size;

  Roll(Kind kind) {
    this.kind = kind;
  }

  boolean isEmpty() {
    return size == 0;
  }

  boolean contains(Provider provider) {
    int position = positionOf(provider);
    return position < places.size() && provider.equals(places.get(position));
  }

  boolean add(Provider provider) {
    if (contains(provider)) {
      return false;
    }
    if (kind == Kind.PENDING) {
      provider.standing.pendingAt = places.size();
    } else {
      provider.standing.withdrawnAt = places.size();
    }
    places.add(provider);
    size++;
    return true;
  }

  boolean remove(Provider provider) {
    if (!contains(provider)) {
      return false;
    }
    places.set(positionOf(provider), null);
    if (--size <= places.size() / 64) {
      List<Provider> left = toList();
      places = new ArrayList<>();
      size = 0;
      left.forEach(this::add);
    }
    return true;
  }

  /** Returns a copy that can be changed. */
  List<Provider> toList() {
    List<Provider> all = new ArrayList<>(size);
    for (Provider provider : places) {
      if (provider != null) {
        all.add(provider);
      }
    }
    return all;
  }

  private int positionOf(Provider provider) {
    return kind == Kind.PENDING ? provider.standing.pendingAt : provider.standing.withdrawnAt;
  }
}
