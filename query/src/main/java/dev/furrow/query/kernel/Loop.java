package dev.furrow.query.kernel;

import dev.furrow.storage.Blocks;

/** One stage of a lifted function, over a range of one chunk's rows. */
abstract class Loop {
  /** {@code from} is a multiple of 16. A vector loop goes on past {@code to} to its last lane. */
  abstract void run(Blocks[] blocks, int chunk, long[] uniforms, Workspace work, int from, int to);
}
