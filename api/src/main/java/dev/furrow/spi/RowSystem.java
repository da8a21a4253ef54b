package dev.furrow.spi;

import dev.furrow.Tick;
import org.jspecify.annotations.Nullable;

/**
 * An {@code each} or a {@code visit} that an add-on runs on rows of its own choice, from inside a
 * sequential system. A run is {@link #begin}, any number of rows, and {@link #end}.
 */
public interface RowSystem {
  /** Returns why it may not run in parallel, or null if it may. */
  @Nullable String sideEffect();

  /** Says which way it runs, as {@link dev.furrow.World#explain()} would. */
  String explain();

  /** Takes the tick and the resources. */
  void begin(Tick tick) throws Exception;

  /** Must come between any change to the world or to an object, and the next rows. */
  void refresh();

  /**
   * Visits those of a range of rows that match. Threads may be in different chunks at once.
   *
   * @param hand as in {@link Host.Task}
   */
  void run(StoredChunk chunk, int from, int to, int hand) throws RowFailure;

  /** Ends the run. One that did not succeed is given the same random numbers again. */
  void end(boolean succeeded);
}
