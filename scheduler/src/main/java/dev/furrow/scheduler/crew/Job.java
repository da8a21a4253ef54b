package dev.furrow.scheduler.crew;

/**
 * Work that may begin once some other jobs have ended. It comes in rounds of tasks; the tasks of a
 * round may run on many threads at once, and all end before the next round is asked for.
 *
 * <p>The other calls may be on any thread, but never overlap those on any job of the same run. Each
 * call happens before all that may only follow it.
 */
public interface Job {
  /** Returns the positions of the jobs that wait for this one, which all come after it. */
  int[] successors();

  void begin();

  /** Returns how many tasks the next round has, or 0 if there is none. */
  int nextRound();

  /**
   * Runs a range of the round's tasks.
   *
   * @param hand a number that no other thread has at this time; the caller's is 0
   */
  void run(int from, int to, int hand);

  void end();
}
