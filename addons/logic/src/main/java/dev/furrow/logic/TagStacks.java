package dev.furrow.logic;

import dev.furrow.Entity;
import dev.furrow.LimitException;
import dev.furrow.spi.Locations;
import dev.furrow.spi.StoredType;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Counts tags. An entity has a tag's type exactly while its count is above zero. */
final class TagStacks {
  private final Wiring wiring;
  private final Map<Enum<?>, StoredType> types = new HashMap<>();

  TagStacks(Wiring wiring) {
    this.wiring = wiring;
  }

  /** Any thread may ask. */
  int count(int location, Enum<?> tag) {
    StoredType type = wiring.registry.kindAt(location).typeOf(tag);
    return type == null
        ? 0
        : ((Tags.Stack) type.at(Locations.chunk(location), Locations.row(location))).count();
  }

  void add(long handle, Enum<?> tag) {
    try (var _ = wiring.host.hold()) {
      int count = count(wiring.living(handle, "add a tag to"), tag);
      if (count == Integer.MAX_VALUE) {
        throw new LimitException(
            "Entity %s has %s %d times, which is the limit. Remove it as often as it is added."
                .formatted(new Entity(handle), Tags.of(tag), count));
      }
      change(handle, tag, count, count + 1);
    }
  }

  boolean remove(long handle, Enum<?> tag, int most) {
    try (var _ = wiring.host.hold()) {
      int count = count(wiring.host.locate(handle), tag);
      if (count > 0) {
        change(handle, tag, count, Math.max(0, count - most));
      }
      return count > 0;
    }
  }

  /** Adds the values of a new entity that is given each of these once. */
  void stack(List<Enum<?>> tags, List<StoredType.Value> values) {
    for (int i = 0; i < tags.size(); i++) {
      if (tags.indexOf(tags.get(i)) == i) {
        values.add(
            new StoredType.Value(
                typeOf(tags.get(i)), new Tags.Stack(Collections.frequency(tags, tags.get(i)))));
      }
    }
  }

  void change(long handle, Enum<?> tag, int from, int to) {
    StoredType type = typeOf(tag);
    if (from > 0 && to > 0) {
      int location = wiring.host.locate(handle);
      var _ = type.replace(Locations.chunk(location), Locations.row(location), new Tags.Stack(to));

      return;
    }
    if (to > 0) {
      wiring.host.change(
          new Entity(handle), List.of(new StoredType.Value(type, new Tags.Stack(to))), List.of());
    } else {
      wiring.host.change(new Entity(handle), List.of(), List.of(type));
    }
    var _ = wiring.delivery.send(handle, new TagChanged(tag, to > 0));
  }

  /** Returns the tags that have been used. */
  Set<Enum<?>> met() {
    return types.keySet();
  }

  StoredType typeOf(Enum<?> tag) {
    return types.computeIfAbsent(tag, _ -> wiring.host.type(Tags.keyOf(tag)));
  }
}
