package dev.furrow.storage;

import dev.furrow.Entities;

/**
 * Brings some scattered entities' values into the cache. In these short loops many misses overlap,
 * where in a loop of whole reads each waits for the index and then for its columns.
 */
final class ReadAhead {
  static final int ENTITIES = 128;

  private static final int FEWEST = 8;

  /** A smaller world is in the cache already. */
  private static final int ENTITIES_IN_CACHE = 50_000;

  private final Store store;
  private final int[] locations = new int[ENTITIES + 1];

  ReadAhead(Store store) {
    this.store = store;
  }

  static boolean isWorthIt(Store store, int reads) {
    return reads >= FEWEST && store.storage.index.size() > ENTITIES_IN_CACHE;
  }

  void load(Entities entities, int from, int to) {
    store.storage.gate().checkRead();
    for (int i = from; i < to; i++) {
      locations[i - from] = store.locate(entities.get(i).bits());
    }
    // The JIT would drop loads whose result is not kept.
    locations[ENTITIES] = store.preload(locations, to - from);
  }
}
