package dev.furrow;

import java.time.Duration;

/**
 * A system or a group in one world. Change it between ticks; inside one, that throws {@link
 * IllegalStateException}.
 */
public interface Scheduled {
  /** Returns its name. */
  String name();

  /** Lets it run again. */
  void enable();

  /**
   * Keeps it from running. A reader still collects its news, and a fixed-step group's time stands
   * still.
   */
  void disable();

  /** Returns whether it is in the schedule, and has not been disabled itself. */
  boolean isEnabled();

  /**
   * Takes it out of the schedule, and destroys {@linkplain SystemObject system objects}, last
   * first. A group takes its systems along; a built-in one is only emptied. Removing again does
   * nothing.
   */
  void remove();

  /** Returns how many runs it has completed. */
  long runs();

  /**
   * Returns what a recent run took, added up over threads, without applying its commands. A quick
   * system is timed on one run in 64. For a group it is the sum over its systems.
   */
  Duration time();
}
