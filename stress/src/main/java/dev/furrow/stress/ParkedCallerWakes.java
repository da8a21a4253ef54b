package dev.furrow.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.furrow.scheduler.crew.Crew;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/**
 * The helper's task ends at about the time that the caller stops spinning and parks. A lost wake-up
 * leaves the caller parked, which jcstress reports as a timeout.
 */
@JCStressTest
@Outcome(id = "true, true", expect = ACCEPTABLE, desc = "The caller had parked.")
@Outcome(id = "true, false", expect = ACCEPTABLE, desc = "The caller was still awake.")
@Outcome(expect = FORBIDDEN, desc = "The caller returned before the task ended.")
@State
public class ParkedCallerWakes {
  /** Around the 200 microseconds for which the caller spins. */
  private final long taskNanos = ThreadLocalRandom.current().nextLong(198_000, 203_000);

  private final ActorPool pool = new ActorPool();
  private volatile boolean helping;
  private boolean ended;
  private boolean sawParked;

  @Actor
  public void caller(ZZ_Result result) {
    Thread caller = Thread.currentThread();
    new Crew(pool, 2, 0).run(List.of(new Rounds(1, 2, (_, _, hand) -> work(hand, caller))), 2);
    result.r1 = ended;
    result.r2 = sawParked;
    pool.close();
  }

  @Actor
  public void helper() {
    pool.serve();
  }

  private void work(int hand, Thread caller) {
    if (hand == 0) {
      while (!helping) {
        Thread.onSpinWait();
      }
      return;
    }
    helping = true;
    for (long start = System.nanoTime(); System.nanoTime() - start < taskNanos; ) {
      Thread.onSpinWait();
    }
    sawParked = LockSupport.getBlocker(caller) instanceof Crew;
    ended = true;
  }
}
