package dev.furrow.query.bytecode;

/** Stops an analysis. Its reason ends the sentence "It is serial because ...". */
public final class Obstacle extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String reason;
  private final boolean located;

  public Obstacle(String what) {
    this(what, false);
  }

  private Obstacle(String what, boolean located) {
    super(what, null, false, false);
    this.reason = what;
    this.located = located;
  }

  public String reason() {
    return reason;
  }

  /**
   * Adds the source line as it passes up through a method. Trouble inside a library is reported as
   * the user's call to it.
   */
  public Obstacle passing(MethodBody method, int at) {
    if (located) {
      return this;
    }
    return method.isLibrary()
        ? new Obstacle("it calls " + method.displayName())
        : new Obstacle(reason + " (" + method.sourceLine(at) + ")", true);
  }
}
