package dev.furrow.scheduler;

/** A command that is kept as an object. */
@FunctionalInterface
interface Action {
  /** The result of one that names a dead entity. */
  long SKIPPED = 0;

  /** The result of one that applied, and spawned nothing. */
  long DONE = -1;

  /** Returns {@link #SKIPPED}, {@link #DONE}, or the handle of the entity that it spawned. */
  long apply();
}
