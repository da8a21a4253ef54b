package dev.furrow.query.kernel;

import org.jspecify.annotations.Nullable;

/** Works out, once for each run of a system, all that is the same for every row. */
abstract class Prelude {
  /** Throws where the user's method might. */
  abstract void run(
      Object[] captured, @Nullable Object[] arguments, long[] words, @Nullable Object[] objects);
}
