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
import org.jspecify.annotations.Nullable;

/**
 * Puts questions to a live world. If that is idle, the thread that asks reads it. If not, the
 * thread that ticks does, as a tick ends: between two ticks of a busy loop there is no time to get
 * in.
 */
final class Reads {
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final long RETRY_MILLIS = 3;

  /** A loop that sleeps between its ticks is left this long to do so, since a read is free then. */
  private static final long NANOS_TO_FIND_A_GAP = Duration.ofMillis(12).toNanos();

  private record Job(long asked, Consumer<WorldView> answer) {}

  private final Viewing viewing;

  /** Each topic has one at most. */
  private final Queue<Job> waiting = new ConcurrentLinkedQueue<>();

  private volatile @Nullable Thread ticker;
  private volatile long tickCalled;

  Reads(Viewing viewing) {
    this.viewing = viewing;
  }

  <T> Allowance.Answer<T> ask(Function<WorldView, T> question) throws InterruptedException {
    CompletableFuture<Allowance.Answer<T>> answer = new CompletableFuture<>();
    Job job =
        new Job(
            System.nanoTime(),
            view -> {
              try {
                boolean wasAsleep = isAsleep();
                long start = System.nanoTime();
                T value = question.apply(view);
                answer.complete(new Allowance.Answer<>(value, heldUp(start, wasAsleep)));
              } catch (RuntimeException | Error e) {
                // It must never reach the program's loop.
                answer.completeExceptionally(e);
              }
            });
    waiting.add(job);
    try {
      return await(answer);
    } finally {
      waiting.remove(job);
    }
  }

  void tickCalled() {
    ticker = Thread.currentThread();
    tickCalled = System.nanoTime();
  }

  void tickEnded(long now) {
    Job oldest = waiting.peek();
    if (oldest != null && now - oldest.asked > NANOS_TO_FIND_A_GAP) {
      var _ = viewing.tryRead(this::answerAll);
    }
  }

  /** Returns how much of a read the program may have had to wait for. */
  private long heldUp(long start, boolean wasAsleep) {
    long called = tickCalled;
    return isAsleep() ? 0 : System.nanoTime() - (wasAsleep && called - start > 0 ? called : start);
  }

  private boolean isAsleep() {
    Thread thread = ticker;
    return thread != null && thread.getState() == Thread.State.TIMED_WAITING;
  }

  private void answerAll(WorldView view) {
    for (int left = waiting.size(); left > 0; left--) {
      Job job = waiting.poll();
      if (job != null) {
        job.answer.accept(view);
      }
    }
  }

  private <T> T await(CompletableFuture<T> answer) throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      var _ = viewing.tryRead(this::answerAll);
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
