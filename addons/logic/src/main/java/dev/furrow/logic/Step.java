package dev.furrow.logic;

import dev.furrow.spi.RowFailure;
import dev.furrow.spi.StoredChunk;

/** Runs one type of logic. */
interface Step {
  /** Runs it for the entity whose turn it is. */
  void turn(long handle, int location) throws Exception;

  /** Runs it for a range of rows, on any thread, where it keeps to its own entity. */
  void rows(StoredChunk chunk, int from, int to, int hand) throws RowFailure;
}
