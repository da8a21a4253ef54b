package dev.furrow.inspector;

import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/** Keeps one topic's reads to their share of a running world's time, however many ask. */
final class Allowance {
  private static final Duration RECHECK = Duration.ofMillis(20);

  /**
   * @param nanos for how long it may have kept the world waiting
   */
  record Answer<T>(T value, long nanos) {}

  @FunctionalInterface
  interface Read<T> {
    Answer<T> run() throws InterruptedException;
  }

  private final Topic topic;
  private final int weight;
  private final ReentrantLock turn = new ReentrantLock(true);
  private long notBefore = System.nanoTime();

  /** With no core to spare, sending an answer takes as much from the world as reading it did. */
  Allowance(Topic topic, boolean usesEveryCore) {
    this.weight = usesEveryCore ? 2 : 1;
    this.topic = topic;
  }

  <T> T spend(BooleanSupplier isRunning, Read<T> read) throws InterruptedException {
    turn.lockInterruptibly();
    try {
      for (long left = notBefore - System.nanoTime();
          left > 0 && isRunning.getAsBoolean();
          left = notBefore - System.nanoTime()) {
        Thread.sleep(Duration.ofNanos(Math.min(left, RECHECK.toNanos())));
      }
      Answer<T> answer = read.run();
      notBefore = System.nanoTime() + topic.restAfter(weight * answer.nanos);
      return answer.value;
    } finally {
      turn.unlock();
    }
  }
}
