package dev.furrow.storage;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.LimitException;
import dev.furrow.archetype.Signature;
import java.util.Arrays;

/**
 * Values on their way into storage, already checked, and free of the records that they came in.
 * Direct calls and commands both take this form. One thread at a time may use it.
 *
 * <pre>
 * | bundle type id | one word a field | bundle type id | one word a field | ...
 * </pre>
 *
 * Its owner keeps where each group of parts starts and ends, and may put words of its own between.
 */
public final class PackedValues {
  private static final int FIRST_LENGTH = 64;
  private static final int MAX_LENGTH = 1 << 30;

  /** Bursts often recur, so a large buffer goes only after this many small uses in a row. */
  private static final int SMALL_USES_TO_SHRINK = 64;

  private final Catalog catalog;
  long[] words = new long[FIRST_LENGTH];
  private int size;
  private int smallUses;

  public PackedValues(Catalog catalog) {
    this.catalog = catalog;
  }

  public int size() {
    return size;
  }

  public long word(int at) {
    return words[at];
  }

  public void setWord(int at, long word) {
    words[at] = word;
  }

  /** Adds room for words of the owner's, and returns where it starts. */
  public int claim(int count) {
    int at = size;
    if (count > words.length - at) {
      grow(count);
    }
    size = at + count;
    return at;
  }

  /** Adds one part. After a refusal, the owner must {@link #truncate}. */
  public BundleType add(Bundle part) {
    requireNonNull(part, "A component is null. Pass a record, or leave it out.");
    BundleType type = catalog.bundle(part.getClass());
    int at = claim(1 + type.words);
    words[at] = type.id;
    type.packer.pack(part, words, at + 1);
    return type;
  }

  /** Adds parts for one entity. After a refusal, the owner must {@link #truncate}. */
  public void addAll(Bundle[] parts) {
    requireNonNull(parts, "The components are null. Pass records, or nothing.");
    if (parts.length == 1) {
      // Without a loop over it, the JIT does not allocate the array.
      add(parts[0]);
      return;
    }
    long seen = 0;
    for (int i = 0; i < parts.length; i++) {
      long mask = add(parts[i]).mask;
      if ((seen & mask) != 0) {
        refuseRepeats(parts, i);
      }
      seen |= mask;
    }
  }

  public void truncate(int size) {
    this.size = size;
  }

  /** Empties the buffer, and in time gives back what a burst made it take. */
  public void clear() {
    if (words.length <= FIRST_LENGTH * FIRST_LENGTH || size > words.length / 8) {
      smallUses = 0;
    } else if (++smallUses == SMALL_USES_TO_SHRINK) {
      words = new long[Math.max(FIRST_LENGTH, size * 2)];
    }
    size = 0;
  }

  private void refuseRepeats(Bundle[] parts, int last) {
    for (Store store : catalog.bundle(parts[last].getClass()).stores) {
      Signature type = Signature.of(store.type().id());
      for (int i = 0; i < last; i++) {
        if (catalog.bundle(parts[i].getClass()).types.signature().containsAll(type)) {
          throw new IllegalArgumentException(
              "%s is given twice, and an entity has one of each type. Pass it once."
                  .formatted(store.layout().name()));
        }
      }
    }
  }

  private void grow(int count) {
    if (count > MAX_LENGTH - size) {
      throw new LimitException(
          "One thread's commands would pass the limit of 8 GiB. Spread them over more ticks.");
    }
    words = Arrays.copyOf(words, Math.clamp(words.length * 2L, size + count, MAX_LENGTH));
  }
}
