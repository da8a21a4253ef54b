package dev.furrow.cli;

import java.time.Duration;
import java.util.stream.Stream;

/**
 * While it is open, Ctrl-C asks the command to end, and waits for it to save and report, or to say
 * why it could not.
 */
final class GentleExit implements AutoCloseable {
  private static final Duration RECHECK = Duration.ofMillis(50);

  private final ExitHook hook;

  GentleExit(Runnable end) {
    Thread command = Thread.currentThread();
    hook =
        new ExitHook(() -> {
          end.run();
          awaitEnd(command);
        });
  }

  @Override
  public void close() {
    hook.close();
  }

  /** A thread that calls {@code exit} while the JVM exits never returns. */
  private static void awaitEnd(Thread command) {
    try {
      while (command.isAlive() && !isExiting(command)) {
        Thread.sleep(RECHECK);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private static boolean isExiting(Thread thread) {
    return Stream.of(thread.getStackTrace())
        .anyMatch(frame ->
            frame.getClassName().equals(Runtime.class.getName())
                && frame.getMethodName().equals("exit"));
  }
}
