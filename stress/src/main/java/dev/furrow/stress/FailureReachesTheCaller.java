package dev.furrow.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.furrow.scheduler.crew.Crew;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZIZ_Result;

/**
 * A task throws on either thread. The run ends its other tasks first, and the next run is clean.
 */
@JCStressTest
@Outcome(id = "true, 2, false", expect = ACCEPTABLE, desc = "Thrown once, after all tasks.")
@Outcome(expect = FORBIDDEN, desc = "The failure was lost, early or repeated.")
@State
public class FailureReachesTheCaller {
  private final ActorPool pool = new ActorPool();
  private final int[] ran = new int[2];

  @Actor
  public void caller(ZIZ_Result result) {
    Crew crew = new Crew(pool, 2, 0);
    result.r1 = fails(crew, this::throwInSecondTask);
    result.r2 = ran[0] + ran[1];
    result.r3 = fails(crew, (_, _, _) -> {});
    pool.close();
  }

  @Actor
  public void helper() {
    pool.serve();
  }

  private void throwInSecondTask(int round, int task, int hand) {
    ran[task]++;
    if (task == 1) {
      throw new IllegalStateException();
    }
  }

  private static boolean fails(Crew crew, Rounds.Task task) {
    try {
      crew.run(List.of(new Rounds(1, 2, task)), 2);
      return false;
    } catch (IllegalStateException _) {
      return true;
    }
  }
}
