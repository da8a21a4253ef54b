package dev.furrow.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.furrow.scheduler.crew.Crew;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/**
 * Between its runs, and inside its tasks, the caller serves the pool too. So a hand passes between
 * threads, and one that was given out twice would be held by both.
 */
@JCStressTest
@Outcome(
    id = "0, 0",
    expect = ACCEPTABLE,
    desc = "One holder at a time, who saw what the last one wrote.")
@Outcome(expect = FORBIDDEN, desc = "Two threads held one hand.")
@State
public class HandHasOneHolder {
  private static final int RUNS = 3;
  private static final int ROUNDS = 2;
  private static final int TASKS = 4;

  private final ActorPool pool = new ActorPool();
  private final AtomicIntegerArray holders = new AtomicIntegerArray(2);
  private final AtomicInteger overlaps = new AtomicInteger();
  private final int[] tasksByHand = new int[2];

  @Actor
  public void caller(II_Result result) {
    Crew crew = new Crew(pool, 2, 0);
    for (int run = 0; run < RUNS; run++) {
      crew.run(List.of(new Rounds(ROUNDS, TASKS, this::hold)), 2);
      pool.serveOne();
    }
    result.r1 = overlaps.get();
    result.r2 = RUNS * ROUNDS * TASKS - tasksByHand[0] - tasksByHand[1];
    pool.close();
  }

  @Actor
  public void helper() {
    pool.serve();
  }

  private void hold(int round, int task, int hand) {
    if (holders.getAndIncrement(hand) != 0) {
      overlaps.incrementAndGet();
    }
    tasksByHand[hand]++;
    if (hand == 0) {
      pool.serveOne();
    }
    holders.decrementAndGet(hand);
  }
}
