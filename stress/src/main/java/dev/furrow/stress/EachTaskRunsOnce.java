package dev.furrow.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.furrow.scheduler.crew.Crew;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.IZ_Result;

/** The ranges are long enough to be claimed in batches, from the front and from the back. */
@JCStressTest
@Outcome(id = "0, true", expect = ACCEPTABLE, desc = "Shared.")
@Outcome(id = "0, false", expect = ACCEPTABLE, desc = "The caller did it all.")
@Outcome(expect = FORBIDDEN, desc = "Some tasks were lost or repeated.")
@State
public class EachTaskRunsOnce {
  private static final int TASKS = 41;

  private final ActorPool pool = new ActorPool();
  private final AtomicIntegerArray runs = new AtomicIntegerArray(TASKS);
  private boolean helped;

  @Actor
  public void caller() {
    new Crew(pool, 2, 0).run(List.of(new Rounds(1, TASKS, this::count)), 2);
    pool.close();
  }

  @Actor
  public void helper() {
    pool.serve();
  }

  @Arbiter
  public void judge(IZ_Result result) {
    int wrong = 0;
    for (int task = 0; task < TASKS; task++) {
      wrong += runs.get(task) == 1 ? 0 : 1;
    }
    result.r1 = wrong;
    result.r2 = helped;
  }

  private void count(int round, int task, int hand) {
    runs.incrementAndGet(task);
    if (hand != 0) {
      helped = true;
    }
  }
}
