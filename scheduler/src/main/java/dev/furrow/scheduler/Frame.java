package dev.furrow.scheduler;

import dev.furrow.Tick;

/**
 * One pass through a group.
 *
 * @param tick what its systems are given
 * @param number that of the world's tick, which a fixed step's is not
 * @param recorded whether a flight recording wants its systems
 */
record Frame(String group, Tick tick, long number, boolean recorded) {
  static final Frame NONE = new Frame("", Tick.of(0, 0), 0, false);
}
