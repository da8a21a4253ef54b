package dev.furrow.storage;

import dev.furrow.spi.image.MarkKey;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A bit for each row, which moves with its entity. The bits are one flat array by location, so a
 * chunk's are {@link #WORDS} words in a row, and stay put when the chunk changes tables.
 */
public class RowBits extends RowState {
  public static final int WORDS = TableChunk.MAX_ROWS / Long.SIZE;

  long[] words = new long[0];

  /** What a snapshot calls them; null if they follow from other state. */
  @Nullable MarkKey key;

  RowBits(@Nullable Store owner) {
    super(owner);
  }

  /** Returns the bits, within one of a chunk's words, of the rows in a range. */
  public static long range(int word, int from, int to) {
    int low = Math.max(0, from - word * Long.SIZE);
    int high = Math.min(Long.SIZE, to - word * Long.SIZE);
    return high <= low ? 0 : (-1L >>> (Long.SIZE - high)) & (-1L << low);
  }

  /** Returns false for a row that it has never seen, and for a negative location. */
  public final boolean get(int location) {
    long[] words = this.words;
    int word = location >>> 6;
    return word < words.length && (words[word] & 1L << location) != 0;
  }

  /** Returns one of a chunk's words. */
  public final long word(TableChunk chunk, int word) {
    int at = chunk.id * WORDS + word;
    return at < words.length ? words[at] : 0;
  }

  public final boolean anyIn(TableChunk chunk) {
    long any = 0;
    for (int word = 0; word < WORDS; word++) {
      any |= word(chunk, word);
    }
    return any != 0;
  }

  final void put(int location, boolean set) {
    int word = location >>> 6;
    if (word >= words.length) {
      reserve(Location.chunk(location));
    }
    long[] words = this.words;
    words[word] = set ? words[word] | 1L << location : words[word] & ~(1L << location);
  }

  final void copyTo(TableChunk chunk, long[] target, int at) {
    reserve(chunk.id);
    System.arraycopy(words, chunk.id * WORDS, target, at, WORDS);
  }

  void copyFrom(TableChunk chunk, long[] source, int at) {
    reserve(chunk.id);
    System.arraycopy(source, at, words, chunk.id * WORDS, WORDS);
    for (int word = chunk.count / Long.SIZE; word < WORDS; word++) {
      words[chunk.id * WORDS + word] &= range(word, 0, chunk.count);
    }
  }

  /** Makes room for the chunks up to one with this id. */
  void reserve(int chunk) {
    if (chunk * WORDS >= words.length) {
      words = Arrays.copyOf(words, (chunk + 1 + chunk / 2) * WORDS);
    }
  }

  @Override
  void carry(int from, int to) {
    if (get(from)) {
      put(from, false);
      put(to, true);
    }
  }

  @Override
  void drop(int location, long handle) {
    if (get(location)) {
      put(location, false);
    }
  }

  @Override
  final boolean isClean(int location) {
    return !get(location);
  }
}
