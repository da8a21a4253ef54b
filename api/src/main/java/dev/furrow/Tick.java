package dev.furrow;

/** The step being simulated. Any system may take it as a parameter. */
public final class Tick {
  private final double seconds;
  private final long number;
  private final double elapsed;
  private final double alpha;
  private final boolean replay;

  private Tick(double seconds, long number, double elapsed, double alpha, boolean replay) {
    this.replay = replay;
    this.elapsed = elapsed;
    this.alpha = alpha;
    this.seconds = seconds;
    this.number = number;
  }

  /**
   * Returns a tick, such as one to pass to a system's function in a unit test.
   *
   * @throws IllegalArgumentException if the step is NaN, negative or too large for a {@code float}
   */
  public static Tick of(double seconds, long number) {
    if (!(seconds >= 0 && seconds <= Float.MAX_VALUE)) {
      throw new IllegalArgumentException(
          "A tick cannot last " + seconds + " seconds. Pass a finite dt of zero or more.");
    }
    return new Tick(seconds, number, seconds * (double) number, 0, false);
  }

  /** Returns the same tick with another {@link #alpha}, which must be from 0 to 1. */
  public Tick withAlpha(double alpha) {
    if (!(alpha >= 0 && alpha <= 1)) {
      throw new IllegalArgumentException("A fraction cannot be " + alpha + ". Pass 0 to 1.");
    }
    return new Tick(seconds, number, elapsed, alpha, replay);
  }

  /** Returns the same tick with another {@link #elapsed} time. */
  public Tick withElapsed(double elapsed) {
    return new Tick(seconds, number, elapsed, alpha, replay);
  }

  /** Returns the same tick, as a {@linkplain #isReplay replay} or not. */
  public Tick withReplay(boolean replay) {
    return replay == this.replay ? this : new Tick(seconds, number, elapsed, alpha, replay);
  }

  /**
   * Returns whether the world has run this tick before, and was then rolled back. Use it to keep
   * sounds and messages from repeating, and never to decide the world's state.
   */
  public boolean isReplay() {
    return replay;
  }

  /** Returns the length of the step in seconds, rounded to a {@code float}. */
  public float dt() {
    return (float) seconds;
  }

  /**
   * Returns the length of the step in seconds, exactly as given to {@link World#tick(double)}, or
   * in a fixed-step group its own.
   */
  public double seconds() {
    return seconds;
  }

  /**
   * Returns how many ticks the world completed before this one: the first tick is number 0. A
   * fixed-step group counts its own steps.
   */
  public long number() {
    return number;
  }

  /** Returns the sum of the steps before this one, in seconds. */
  public double elapsed() {
    return elapsed;
  }

  /**
   * Returns how far time has gone past the last step of {@link Group#FIXED_UPDATE}, as a fraction
   * of a step. Later groups blend the last two states by it. It is 0 inside a fixed-step group.
   */
  public float alpha() {
    return (float) alpha;
  }

  @Override
  public String toString() {
    return "Tick[number=" + number + ", seconds=" + seconds + "]";
  }
}
