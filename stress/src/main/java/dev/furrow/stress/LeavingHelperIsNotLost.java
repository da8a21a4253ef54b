package dev.furrow.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.furrow.scheduler.crew.Crew;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/**
 * Rounds open as the helper gives up. In every other round the caller holds its task until the
 * helper takes one, or the pool is idle and so none ever will.
 */
@JCStressTest
@Outcome(id = "0", expect = ACCEPTABLE, desc = "The helper stayed, or was called again.")
@Outcome(expect = FORBIDDEN, desc = "Work was open and no helper was coming.")
@State
public class LeavingHelperIsNotLost {
  private static final int ROUNDS = 8;

  private final ActorPool pool = new ActorPool();
  private volatile int lastHelped = -1;
  private int unhelped;

  @Actor
  public void caller(I_Result result) {
    new Crew(pool, 2, 0).run(List.of(new Rounds(ROUNDS, 2, this::work)), 2);
    result.r1 = unhelped;
    pool.close();
  }

  @Actor
  public void helper() {
    pool.serve();
  }

  private void work(int round, int task, int hand) {
    if (hand != 0) {
      lastHelped = round;
    } else if (round % 2 == 1) {
      while (lastHelped != round && !pool.isIdle()) {
        Thread.onSpinWait();
      }
      unhelped += lastHelped == round ? 0 : 1;
    }
  }
}
