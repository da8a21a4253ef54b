package dev.furrow.query;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Sorts positions by their keys, and keeps the order of ties. */
final class Sorting {
  private Sorting() {}

  /** Returns the positions of some mutually comparable keys, in ascending order of key. */
  static long[] order(Object[] keys) {
    long[] order = new long[keys.length];
    for (int i = 0; i < keys.length; i++) {
      switch (keys[i]) {
        case Integer key -> order[i] = (long) key << 32 | i;
        case Float key -> order[i] = (long) rank(key) << 32 | i;
        default -> {
          return byComparing(keys);
        }
      }
    }
    // A key and its position fit in one word, which sorts several times as fast.
    Arrays.sort(order);
    Arrays.setAll(order, i -> (int) order[i]);
    return order;
  }

  /** Returns an int that sorts as {@link Float#compare} does. */
  private static int rank(float key) {
    int bits = Float.floatToIntBits(key);
    return bits ^ ((bits >> 31) >>> 1);
  }

  @SuppressWarnings("unchecked") // Query's signature asks for comparable keys.
  private static long[] byComparing(Object[] keys) {
    return IntStream.range(0, keys.length)
        .boxed()
        .sorted((a, b) -> ((Comparable<Object>) keys[a]).compareTo(keys[b]))
        .mapToLong(Integer::longValue)
        .toArray();
  }
}
