package dev.furrow.spi.image;

import dev.furrow.spi.StoredType;
import org.jspecify.annotations.Nullable;

/**
 * The links of one type, between slots. The arrays may be longer than they need. Images may share
 * one.
 */
public final class LinksImage {
  /** The type of link. */
  public StoredType type;

  /** How many there are. */
  public int size;

  /** Each link's source. They are in order of that, and then in the source's own order. */
  public int[] sources = {};

  /** Each link's target. */
  public int[] targets = {};

  /** Each link's record. */
  public @Nullable Object[] values = {};

  /** The links' positions, in order of target, and then in the target's own order. */
  public int[] arrivals = {};

  /** How many hold it. */
  public int users;

  /** Makes an image that has no links. */
  public LinksImage(StoredType type) {
    this.type = type;
  }

  /** Sets the size, and makes room. */
  public void resize(int size) {
    this.size = size;
    if (sources.length < size) {
      int length = size + size / 8;
      sources = new int[length];
      targets = new int[length];
      values = new Object[length];
      arrivals = new int[length];
    }
  }
}
