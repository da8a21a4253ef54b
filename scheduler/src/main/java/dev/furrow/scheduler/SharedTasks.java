package dev.furrow.scheduler;

import dev.furrow.scheduler.crew.Job;
import dev.furrow.spi.Host;

/** An add-on's tasks, as one round. */
final class SharedTasks implements Job {
  private static final int[] NONE = {};

  private final Host.Task task;
  private int left;

  SharedTasks(int tasks, Host.Task task) {
    this.task = task;
    this.left = tasks;
  }

  @Override
  public int[] successors() {
    return NONE;
  }

  @Override
  public void begin() {}

  @Override
  public int nextRound() {
    int tasks = left;
    left = 0;
    return tasks;
  }

  @Override
  public void run(int from, int to, int hand) {
    for (int next = from; next < to; next++) {
      task.run(next, hand);
    }
  }

  @Override
  public void end() {}
}
