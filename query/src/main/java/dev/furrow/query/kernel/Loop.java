package dev.furrow.query.kernel;

import dev.furrow.storage.Blocks;

/** One stage of a lifted function, over a range of one chunk's rows. */
abstract class Loop {
  /** A vector loop starts at a multiple of 16, and goes on past {@code to} to its last lane. */
  abstract void run(
      Blocks[] blocks, int chunk, Uniforms uniforms, Workspace work, int from, int to);
}
