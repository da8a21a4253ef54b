package dev.furrow.query.kernel;

/** A stage's scalar loop over copies of its columns. Index 0 is the row {@code from}. */
abstract class ArrayLoop {
  /** The parameters are in the same slots as those of {@link Loop#run} that it shares. */
  abstract void run(Object[] columns, int from, Uniforms uniforms, Workspace work, int rows);
}
