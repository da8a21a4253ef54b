package dev.furrow.bench.model;

/** One side of a job that brings its own data, and can be repeated without end. */
public interface Task extends AutoCloseable {
  /** Does the job once, and leaves nothing deferred. */
  void run();

  /** Runs until the library has finished any compiling of its own that the job depends on. */
  default void warmUp() {}

  /** Returns what the last run computed. This is for checks, and is never timed. */
  Object result();

  @Override
  default void close() {}
}
