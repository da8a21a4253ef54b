package dev.furrow.stress;

import dev.furrow.scheduler.crew.Job;

/** A job of equal rounds. Its fields are plain, so that only the crew orders its calls. */
class Rounds implements Job {
  interface Task {
    void run(int round, int task, int hand);
  }

  private final int rounds;
  private final int tasks;
  private final Task work;
  private final int[] successors;
  private int round;

  Rounds(int rounds, int tasks, Task work, int... successors) {
    this.rounds = rounds;
    this.tasks = tasks;
    this.work = work;
    this.successors = successors;
  }

  @Override
  public int[] successors() {
    return successors;
  }

  @Override
  public void begin() {
    round = -1;
  }

  @Override
  public int nextRound() {
    return ++round < rounds ? tasks : 0;
  }

  @Override
  public void run(int from, int to, int hand) {
    for (int task = from; task < to; task++) {
      work.run(round, task, hand);
    }
  }

  @Override
  public void end() {}
}
