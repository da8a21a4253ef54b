package dev.furrow.app.discovery;

/** Names the class or member behind a failure, which callers still catch as what it was. */
final class Blame extends Exception {
  private static final long serialVersionUID = 1;

  private Blame(String name) {
    super("Discovery failed at " + name + ".", null, false, false);
  }

  /** Attaches a name to a failure whose message lacks it. */
  static void note(Throwable failure, String name) {
    String message = failure.getMessage();
    if (message == null || !message.contains(name)) {
      failure.addSuppressed(new Blame(name));
    }
  }
}
