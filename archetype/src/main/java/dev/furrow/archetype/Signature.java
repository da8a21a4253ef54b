package dev.furrow.archetype;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** An immutable set of type ids, as a bitset of any length. */
public final class Signature {
  public static final Signature EMPTY = new Signature(new long[0]);

  /** Never ends in a zero word, so equal sets have equal arrays. */
  private final long[] words;

  private Signature(long[] words) {
    this.words = words;
  }

  public static Signature of(int... ids) {
    BitSet bits = new BitSet();
    for (int id : ids) {
      bits.set(id);
    }
    return new Signature(bits.toLongArray());
  }

  public Signature plus(Signature other) {
    BitSet bits = BitSet.valueOf(words);
    bits.or(BitSet.valueOf(other.words));
    return new Signature(bits.toLongArray());
  }

  public Signature minus(Signature other) {
    BitSet bits = BitSet.valueOf(words);
    bits.andNot(BitSet.valueOf(other.words));
    return new Signature(bits.toLongArray());
  }

  public boolean contains(int id) {
    return id >>> 6 < words.length && (words[id >>> 6] & 1L << id) != 0;
  }

  public boolean containsAll(Signature other) {
    if (other.words.length > words.length) {
      return false;
    }
    for (int i = 0; i < other.words.length; i++) {
      if ((other.words[i] & ~words[i]) != 0) {
        return false;
      }
    }
    return true;
  }

  public boolean intersects(Signature other) {
    for (int i = Math.min(words.length, other.words.length) - 1; i >= 0; i--) {
      if ((words[i] & other.words[i]) != 0) {
        return true;
      }
    }
    return false;
  }

  public IntStream ids() {
    return BitSet.valueOf(words).stream();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Signature that && Arrays.equals(words, that.words);
  }

  @Override
  public int hashCode() {
    // Signatures are sparse, and Arrays.hashCode would fold bit n onto bit n + 32.
    long hash = 0;
    for (long word : words) {
      hash = (hash ^ word) * 0x9E37_79B9_7F4A_7C15L;
      hash ^= hash >>> 29;
    }
    return Long.hashCode(hash);
  }

  @Override
  public String toString() {
    return BitSet.valueOf(words).toString();
  }
}
