package dev.furrow.bench.model;

/** A world filled with a {@link Scene}'s entities and systems. */
public interface Simulation extends Side {
  /** Runs every system for one step of {@link Rules#DT}, and applies what they deferred. */
  void tick();

  /** Ticks until the library has finished any compiling of its own. */
  default void warmUp() {}
}
