package dev.furrow.examples;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The files that a run starts from and leaves behind.
 *
 * @param load the file to go on from, or null to start afresh
 * @param save where the world goes after the last tick, or null
 * @param checkpointEvery also save whenever the world's ticks are a multiple of this; 0 for never
 */
public record Saves(@Nullable Path load, @Nullable Path save, int checkpointEvery) {
  /** Neither loads nor saves. */
  public static final Saves NONE = new Saves(null, null, 0);
}
