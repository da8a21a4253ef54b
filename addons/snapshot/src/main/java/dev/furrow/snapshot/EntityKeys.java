package dev.furrow.snapshot;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The hashes of one image's keys, by entity. It can be used again. */
final class EntityKeys {
  /** The key of an entity that is dead or has none. */
  static final long NONE = 0;

  /** Two entities that have one key. */
  record Twins(long first, long second) {}

  // By slot.
  private long[] handles = {};
  private long[] keys = {};

  /** Open addressing: one more than the slot that has a key. */
  private int[] table = {};

  private int count;
  private long sum;

  /** Keys mostly stay from tick to tick, and then need no second search. */
  private long sumWithNoTwins;

  void reset(int slots) {
    if (handles.length < slots) {
      handles = new long[slots + slots / 8];
      keys = new long[handles.length];
    }
    Arrays.fill(handles, 0);
    count = 0;
    sum = 0;
  }

  void put(long handle, long key) {
    handles[(int) handle] = handle;
    keys[(int) handle] = key;
    count++;
    sum += key;
  }

  long of(long handle) {
    int slot = (int) handle;
    return slot >= 0 && slot < handles.length && handles[slot] == handle ? ofSlot(slot) : NONE;
  }

  long ofSlot(int slot) {
    return handles[slot] == 0 ? NONE : keys[slot];
  }

  @Nullable Twins findTwins() {
    if (sum == sumWithNoTwins) {
      return null;
    }
    int length = (int) Math.min(1 << 30, Integer.highestOneBit(count) * 4L);
    table = table.length < length ? new int[length] : table;
    Arrays.fill(table, 0, length, 0);
    for (int slot = 0; slot < handles.length; slot++) {
      if (handles[slot] != 0) {
        int at = (int) keys[slot] & (length - 1);
        for (; table[at] != 0; at = (at + 1) & (length - 1)) {
          if (keys[table[at] - 1] == keys[slot]) {
            return new Twins(handles[table[at] - 1], handles[slot]);
          }
        }
        table[at] = slot + 1;
      }
    }
    sumWithNoTwins = sum;
    return null;
  }
}
