package dev.furrow.snapshot;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.RandomAccess;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's collections and maps that snapshots can keep. A map's contents are each key and then
 * its value.
 */
final class Containers {
  private static final Map<String, Supplier<Object>> MUTABLE =
      Stream.<Supplier<Object>>of(
              ArrayList::new,
              LinkedList::new,
              ArrayDeque::new,
              PriorityQueue::new,
              CopyOnWriteArrayList::new,
              HashSet::new,
              LinkedHashSet::new,
              TreeSet::new,
              HashMap::new,
              LinkedHashMap::new,
              TreeMap::new,
              ConcurrentHashMap::new)
          .collect(
              Collectors.toUnmodifiableMap(
                  maker -> maker.get().getClass().getName(), maker -> maker));

  private static final Pattern FIXED =
      Pattern.compile(
          "java\\.util\\.(ImmutableCollections\\$.*|Collections\\$(Empty|Singleton|Unmodifiable)(RandomAccess|Sequenced)?(List|Set|Map)|Optional)");

  private Containers() {}

  /** Returns what a file calls a class, or null if it is none of these. */
  static @Nullable String nameOf(Class<?> type) {
    if (MUTABLE.containsKey(type.getName())) {
      return type.getName();
    }
    return !FIXED.matcher(type.getName()).matches()
        ? null
        : Stream.of(List.class, Set.class, Map.class, Optional.class)
            .filter(kind -> kind.isAssignableFrom(type))
            .map(Class::getName)
            .findFirst()
            .orElse(null);
  }

  static boolean isMutable(String name) {
    return MUTABLE.containsKey(name);
  }

  /** Returns whether it is sorted by a comparator, which is code that a file does not hold. */
  static boolean hasComparator(Object container) {
    return switch (container) {
      case SortedSet<?> set -> set.comparator() != null;
      case SortedMap<?, ?> map -> map.comparator() != null;
      case PriorityQueue<?> queue -> queue.comparator() != null;
      default -> false;
    };
  }

  static void list(Object container, Memo contents) {
    switch (container) {
      case List<?> list when list instanceof RandomAccess -> {
        for (int i = 0; i < list.size(); i++) {
          contents.accept(list.get(i));
        }
      }
      case Collection<?> collection -> collection.forEach(contents);
      case Map<?, ?> map -> map.forEach(contents);
      default -> ((Optional<?>) container).ifPresent(contents);
    }
  }

  static Object newMutable(String name) {
    Supplier<Object> maker = MUTABLE.get(name);
    if (maker == null) {
      throw SnapshotException.corrupt(name + " is no kind of collection");
    }
    return maker.get();
  }

  @SuppressWarnings("unchecked") // It is given what it held.
  static void refill(Object container, @Nullable Object[] contents, int size) {
    if (container instanceof Map<?, ?> map) {
      map.clear();
      for (int i = 0; i + 1 < size; i += 2) {
        ((Map<@Nullable Object, @Nullable Object>) map).put(contents[i], contents[i + 1]);
      }
      return;
    }
    Collection<@Nullable Object> collection = (Collection<@Nullable Object>) container;
    collection.clear();
    for (int i = 0; i < size; i++) {
      collection.add(contents[i]);
    }
  }

  /** Sets and maps keep the order that they were saved in. */
  static Object newFixed(String name, @Nullable Object[] contents) {
    if (name.equals(Map.class.getName())) {
      Map<Object, Object> map = new LinkedHashMap<>();
      refill(map, contents, contents.length);
      return Collections.unmodifiableMap(map);
    } else if (name.equals(Set.class.getName())) {
      return Collections.unmodifiableSet(new LinkedHashSet<>(Arrays.asList(contents)));
    } else if (name.equals(Optional.class.getName())) {
      return Optional.ofNullable(contents.length == 0 ? null : contents[0]);
    }
    return Arrays.stream(contents).toList();
  }
}
