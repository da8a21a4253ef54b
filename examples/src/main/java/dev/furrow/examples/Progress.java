package dev.furrow.examples;

/** Hears how far a run has come, on the thread that ticks. */
@FunctionalInterface
public interface Progress {
  /** Shows nothing. */
  Progress NONE = (_, _) -> {};

  /** Called after each tick, with {@code done} going from 1 to {@code total}. */
  void ticked(int done, int total);
}
