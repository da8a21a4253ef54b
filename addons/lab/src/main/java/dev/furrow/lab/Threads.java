package dev.furrow.lab;

import dev.furrow.spi.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Workers in this JVM. Their threads end with each call. */
record Threads(int count) implements Workers {
  @Override
  public void run(Job job, int[] runs, Consumer<byte[]> outcomes) throws InterruptedException {
    AtomicInteger next = new AtomicInteger();
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    int needed = Math.clamp(runs.length, 1, count);
    Runnable work =
        () -> {
          try {
            for (int i = next.getAndIncrement(); i < runs.length; i = next.getAndIncrement()) {
              byte[] outcome = job.run(runs[i]);
              var _ = Thread.interrupted(); // What one run leaves set must not fail the next.
              outcomes.accept(outcome);
            }
          } catch (RuntimeException | Error e) {
            next.set(runs.length);
            failure.compareAndSet(null, e);
          }
        };
    var builder = Thread.ofPlatform().name("furrow-sweep-", 1);
    List<Thread> threads = new ArrayList<>();
    boolean isInterrupted = false;
    try {
      while (threads.size() < needed) {
        threads.add(builder.start(() -> ScopedValue.where(Engine.CORES, count / needed).run(work)));
      }
    } finally {
      // Runs are left to end by themselves: one that heeded an interrupt might return half a
      // result.
      for (int i = 0; i < threads.size(); ) {
        try {
          threads.get(i).join();
          i++;
        } catch (InterruptedException _) {
          isInterrupted = true;
          next.set(runs.length);
        }
      }
    }
    switch (failure.get()) {
      case RuntimeException e -> throw e;
      case Error e -> throw e;
      case null, default -> {}
    }
    if (isInterrupted) {
      throw new InterruptedException();
    }
  }
}
