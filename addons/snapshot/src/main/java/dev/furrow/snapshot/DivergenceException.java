package dev.furrow.snapshot;

import java.util.List;

/** A tick that was run again, by a {@link Replay} or a {@link SelfTest}, had another result. */
public final class DivergenceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final long tick;
  private final String[] systems;

  DivergenceException(String message, long tick, List<String> systems) {
    super(message);
    this.tick = tick;
    this.systems = systems.toArray(String[]::new);
  }

  /** Returns the {@linkplain dev.furrow.Tick#number() number} of the tick. */
  public long tick() {
    return tick;
  }

  /**
   * Returns the system or observer that a self-test caught; or if it caught none in the act, those
   * that could be at fault. A replay names none.
   */
  public List<String> systems() {
    return List.of(systems);
  }
}
