package dev.furrow.cli;

import java.util.concurrent.CompletableFuture;

/** While it is open, Ctrl-C asks the command to end, and waits for it to report and save. */
final class GentleExit implements AutoCloseable {
  private final CompletableFuture<Boolean> done = new CompletableFuture<>();

  GentleExit(Runnable end) {
    Thread hook =
        new Thread(() -> {
          end.run();
          var _ = done.join();
        });
    Runtime.getRuntime().addShutdownHook(hook);
  }

  @Override
  public void close() {
    done.complete(true);
  }
}
