package dev.furrow.storage;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.LimitException;
import dev.furrow.archetype.Signature;
import java.util.Arrays;

/**
 * Values on their way into storage, already checked, and free of the records that they came in.
 * Commands take this form, and so do direct calls with several parts. One thread at a time may use
 * it.
 *
 * <p>A part takes one word a field. Its owner keeps where each starts, and puts words of its own
 * between them.
 */
public final class PackedValues {
  private static final int FIRST_LENGTH = 8;
  private static final int WORTH_SHRINKING = 4096;
  private static final int MAX_LENGTH = 1 << 30;

  /** Bursts often recur, so a large buffer goes only after this many small uses in a row. */
  private static final int SMALL_USES_TO_SHRINK = 64;

  private final Catalog catalog;
  private long[] words = new long[FIRST_LENGTH];
  private int size;
  private int smallUses;

  public PackedValues(Catalog catalog) {
    this.catalog = catalog;
  }

  public int size() {
    return size;
  }

  /** Returns the buffer itself, which adding to it may replace. */
  public long[] words() {
    return words;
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

  /**
   * Returns whether a call has just one part. That case is by far the most common, and with no loop
   * over the array the JIT allocates neither it nor the part.
   */
  public static boolean isOne(Bundle[] parts) {
    return requireNonNull(parts, "The components are null. Pass records, or nothing.").length == 1;
  }

  /**
   * Adds one part's fields, after room for words of the owner's, and returns where that starts. A
   * refusal adds nothing.
   */
  public int add(BundleType type, Bundle part, int ownWords) {
    int at = size;
    int count = ownWords + type.words;
    if (count > words.length - at) {
      grow(count);
    }
    type.packer().pack(part, words, at + ownWords);
    size = at + count;
    return at;
  }

  /**
   * Adds parts for one entity, each after its type's id, or returns false if one is not packable.
   * After that or a refusal, {@link #truncate}.
   */
  public boolean addAll(Bundle[] parts) {
    long seen = 0;
    for (int i = 0; i < parts.length; i++) {
      BundleType type = catalog.typeOf(parts[i]);
      if (!type.packable) {
        return false;
      }
      setWord(add(type, parts[i], 1), type.id);
      if ((seen & type.mask) != 0) {
        refuseRepeats(parts, i);
      }
      seen |= type.mask;
    }
    return true;
  }

  public void truncate(int size) {
    this.size = size;
  }

  /** Empties the buffer, and in time gives back what a burst made it take. */
  public void clear() {
    if (words.length <= WORTH_SHRINKING || size > words.length / 8) {
      smallUses = 0;
    } else if (++smallUses == SMALL_USES_TO_SHRINK) {
      words = new long[Math.max(FIRST_LENGTH, size * 2)];
      smallUses = 0;
    }
    size = 0;
  }

  private void refuseRepeats(Bundle[] parts, int last) {
    for (Store store : catalog.bundle(parts[last].getClass()).stores) {
      Signature type = Signature.of(store.type().id());
      for (int i = 0; i < last; i++) {
        if (catalog.bundle(parts[i].getClass()).types.signature().containsAll(type)) {
          throw Parts.givenTwice(store);
        }
      }
    }
  }

  private void grow(int count) {
    if (count > MAX_LENGTH - size) {
      throw new LimitException(
          "One thread's commands would pass the limit of 8 GiB. Spread them over more ticks.");
    }
    try {
      words = Arrays.copyOf(words, Math.clamp(words.length * 2L, size + count, MAX_LENGTH));
    } catch (OutOfMemoryError _) {
      throw FullHeap.refusal("more commands", "Spread them over more ticks");
    }
  }
}
