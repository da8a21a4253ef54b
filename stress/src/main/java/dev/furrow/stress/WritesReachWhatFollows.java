package dev.furrow.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.furrow.scheduler.crew.Crew;
import java.util.List;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/**
 * Two tasks' plain writes, as seen by the next round, the job's end, a successor that also waits
 * for another job, and the caller.
 */
@JCStressTest
@Outcome(id = "4, 4, 12", expect = ACCEPTABLE, desc = "Each saw all that came before it.")
@Outcome(expect = FORBIDDEN, desc = "A write was missed.")
@State
public class WritesReachWhatFollows {
  private final ActorPool pool = new ActorPool();
  private final int[] firstRound = new int[2];
  private final int[] secondRound = new int[2];
  private final int[] otherJob = new int[2];
  private final int[] successor = new int[2];
  private int atEnd;

  @Actor
  public void caller(III_Result result) {
    Rounds first =
        new Rounds(2, 2, this::writeThenRead, 2) {
          @Override
          public void end() {
            atEnd = sum(secondRound);
          }
        };
    Rounds other = new Rounds(1, 2, (_, task, _) -> otherJob[task] = 1, 2);
    Rounds last = new Rounds(1, 2, (_, task, _) -> successor[task] = atEnd + sum(otherJob));
    new Crew(pool, 2, 1_000).run(List.of(first, other, last), 2);
    result.r1 = sum(secondRound);
    result.r2 = atEnd;
    result.r3 = sum(successor);
    pool.close();
  }

  @Actor
  public void helper() {
    pool.serve();
  }

  private void writeThenRead(int round, int task, int hand) {
    if (round == 0) {
      firstRound[task] = 1;
    } else {
      secondRound[task] = sum(firstRound);
    }
  }

  private static int sum(int[] pair) {
    return pair[0] + pair[1];
  }
}
