package dev.furrow.cli;

/** Runs something if the JVM ends while it is open, as after Ctrl-C. */
final class ExitHook implements AutoCloseable {
  private final Thread hook;

  ExitHook(Runnable atExit) {
    hook = new Thread(atExit);
    Runtime.getRuntime().addShutdownHook(hook);
  }

  @Override
  public void close() {
    try {
      var _ = Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException _) {
      // The JVM is exiting, and the hook has begun.
    }
  }
}
