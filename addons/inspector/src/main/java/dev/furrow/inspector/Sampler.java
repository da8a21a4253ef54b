package dev.furrow.inspector;

import dev.furrow.spi.StoredChunk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Picks a share of each chunk's rows, by their places alone. So the same entities are picked from
 * one frame to the next, a larger share only adds to them, and the rest are never touched.
 */
final class Sampler {
  static final int ROWS = 1 << StoredChunk.ROW_BITS;

  /** The rows in a random order. An even stride would show stripes in entities made as a grid. */
  private static final int[] ORDER = shuffled();

  private Sampler() {}

  /**
   * Fills an array with rows, and returns how many.
   *
   * @param key tells the chunk from others
   */
  static int pick(int count, double share, long key, int[] rows) {
    if (share >= 1) {
      for (int row = 0; row < count; row++) {
        rows[row] = row;
      }
      return count;
    }
    SplittableRandom random = new SplittableRandom(key);
    int turn = random.nextInt(ROWS);
    int tries = (int) (share * ROWS + random.nextDouble());
    int picked = 0;
    for (int i = 0; i < tries; i++) {
      rows[picked] = ORDER[i] ^ turn;
      picked += rows[picked] < count ? 1 : 0;
    }
    return picked;
  }

  private static int[] shuffled() {
    List<Integer> rows = new ArrayList<>(IntStream.range(0, ROWS).boxed().toList());
    Collections.shuffle(rows, new SplittableRandom(0));
    return rows.stream().mapToInt(Integer::intValue).toArray();
  }
}
