package dev.furrow.storage;

import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import java.util.function.BiConsumer;

/**
 * Reads one type for a list of entities, and may first bring each batch's values into the cache. In
 * those short loops many misses overlap. On some CPUs that halves the time, and on others the
 * misses of whole reads overlap as well, so both ways are timed. Threads may race on the times,
 * since either way gives the same values.
 */
final class ReadAhead {
  private static final int BATCH = 128;

  /** One batch in this many goes the slower way, in case that has changed. */
  private static final int RETRY = 32;

  /** A smaller world is in the cache already. */
  private static final int ENTITIES_IN_CACHE = 50_000;

  private float nanosAhead;
  private float nanosPlain;
  private int batches;

  void forEach(Store store, Entities entities, BiConsumer<Entity, ? super Component> action) {
    int from = 0;
    if (entities.size() >= BATCH && store.storage.index.size() > ENTITIES_IN_CACHE) {
      int[] locations = new int[BATCH + 1];
      for (long start = System.nanoTime(); from <= entities.size() - BATCH; from += BATCH) {
        boolean ahead = (nanosAhead <= nanosPlain) != (++batches % RETRY == 0);
        if (ahead) {
          load(store, entities, from, locations);
        }
        read(store, entities, from, from + BATCH, action);
        long end = System.nanoTime();
        if (ahead) {
          nanosAhead = blend(nanosAhead, (float) (end - start));
        } else {
          nanosPlain = blend(nanosPlain, (float) (end - start));
        }
        start = end;
      }
    }
    read(store, entities, from, entities.size(), action);
  }

  /** One pause must not outweigh many batches. */
  private static float blend(float mean, float nanos) {
    return mean == 0 ? nanos : mean + (Math.min(nanos, 2 * mean) - mean) / 8;
  }

  private static void load(Store store, Entities entities, int from, int[] locations) {
    store.storage.gate().checkRead();
    for (int i = 0; i < BATCH; i++) {
      locations[i] = store.locate(entities.get(from + i).bits());
    }
    // The JIT would drop loads whose result is not kept.
    locations[BATCH] = store.preload(locations, BATCH);
  }

  private static void read(
      Store store,
      Entities entities,
      int from,
      int to,
      BiConsumer<Entity, ? super Component> action) {
    for (int i = from; i < to; i++) {
      Entity entity = entities.get(i);
      action.accept(entity, store.get(entity));
    }
  }
}
