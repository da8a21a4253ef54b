package dev.furrow.spi;

/**
 * An add-on's work between the groups of a tick: before each, enabled or not, between fixed steps,
 * and after the last.
 */
public interface Boundary {
  /** Returns what a failure calls it, in place of a system. */
  String name();

  /** Returns whether there is work. It is asked at every boundary, so it must be quick. */
  boolean isDue();

  /** Does the work, as a sequential system. */
  void run();
}
