package dev.furrow.bench.model;

/**
 * The entities that are moved before a capture and before a restore: one in each of some chunks.
 *
 * @param every the distance from one to the next
 */
public record Touches(int size, int every) {
  private static final int CHUNK = 1024;

  public static Touches allChunks(int size) {
    return new Touches(size, CHUNK);
  }

  public static Touches oneChunkInAHundred(int size) {
    return new Touches(size, 100 * CHUNK);
  }
}
