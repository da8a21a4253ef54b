package dev.furrow.inspector;

import dev.furrow.spi.view.Viewing;
import dev.furrow.spi.view.WorldView;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Puts questions to a live world. If that is idle, the thread that asks reads it. If not, the
 * thread that ticks does, as the tick ends: between two ticks of a busy loop there is no time to
 * get in.
 */
final class Reads {
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final long RETRY_MILLIS = 5;

  private final Viewing viewing;
  private final Queue<Consumer<WorldView>> waiting = new ConcurrentLinkedQueue<>();

  Reads(Viewing viewing) {
    this.viewing = viewing;
  }

  <T> Allowance.Answer<T> ask(Function<WorldView, T> question) throws InterruptedException {
    CompletableFuture<Allowance.Answer<T>> answer = new CompletableFuture<>();
    Consumer<WorldView> job =
        view -> {
          try {
            long start = System.nanoTime();
            T value = question.apply(view);
            answer.complete(new Allowance.Answer<>(value, System.nanoTime() - start));
          } catch (RuntimeException | Error e) {
            // It must never reach the program's loop.
            answer.completeExceptionally(e);
          }
        };
    waiting.add(job);
    try {
      return await(answer);
    } finally {
      waiting.remove(job);
    }
  }

  /** Each topic has one at most, and none can come back before it has rested. */
  void answerWaiting() {
    if (!waiting.isEmpty()) {
      var _ = viewing.tryRead(this::answerAll);
    }
  }

  private void answerAll(WorldView view) {
    for (int left = waiting.size(); left > 0; left--) {
      Consumer<WorldView> job = waiting.poll();
      if (job != null) {
        job.accept(view);
      }
    }
  }

  private <T> T await(CompletableFuture<T> answer) throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      answerWaiting();
      try {
        return answer.get(RETRY_MILLIS, TimeUnit.MILLISECONDS);
      } catch (ExecutionException e) {
        throw e.getCause() instanceof RuntimeException own ? own : new IllegalStateException(e);
      } catch (TimeoutException _) {
        if (System.nanoTime() - deadline > 0) {
          throw new Refusal(
              503, "The world is in the middle of a long tick. It can be read when that ends.");
        }
      }
    }
  }
}
