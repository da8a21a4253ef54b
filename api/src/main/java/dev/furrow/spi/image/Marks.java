package dev.furrow.spi.image;

/** One kind of bit, for each row of a table. */
public final class Marks {
  /** The words of one chunk. */
  public static final int WORDS = ChunkImage.MAX_ROWS / Long.SIZE;

  /** What they mean. */
  public MarkKey key;

  /** By the row's position in the table. It may be longer than they need. */
  public long[] words = {};

  /** Makes marks that have no room yet. */
  public Marks(MarkKey key) {
    this.key = key;
  }
}
