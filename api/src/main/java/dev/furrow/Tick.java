package dev.furrow;

/** The step being simulated. Any system may take it as a parameter. */
public final class Tick {
  private final double seconds;
  private final long number;

  private Tick(double seconds, long number) {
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
    return new Tick(seconds, number);
  }

  /** Returns the length of the step in seconds, rounded to a {@code float}. */
  public float dt() {
    return (float) seconds;
  }

  /** Returns the length of the step in seconds, exactly as given to {@link World#tick(double)}. */
  public double seconds() {
    return seconds;
  }

  /** Returns how many ticks the world completed before this one: the first tick is number 0. */
  public long number() {
    return number;
  }

  @Override
  public String toString() {
    return "Tick[number=" + number + ", seconds=" + seconds + "]";
  }
}
