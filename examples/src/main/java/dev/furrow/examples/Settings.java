package dev.furrow.examples;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of an example.
 *
 * @param entities the population, or null for the example's own default
 * @param size null for that of the file to load, or else small
 * @param ticks how long to run, or null for the example's own default
 * @param seed null for that of the file to load, or else 0
 * @param picture whether to draw the last frame
 * @param scene a scene file, or null for the example's own
 */
public record Settings(
    @Nullable Integer entities,
    @Nullable Size size,
    @Nullable Integer ticks,
    int threads,
    @Nullable Long seed,
    boolean simd,
    boolean picture,
    @Nullable Path scene,
    Saves saves,
    Tables tables) {
  /** Makes settings with no size and no files. */
  public Settings(
      @Nullable Integer entities,
      @Nullable Integer ticks,
      int threads,
      long seed,
      boolean simd,
      boolean picture) {
    this(entities, null, ticks, threads, seed, simd, picture, null, Saves.NONE, Tables.NONE);
  }
}
