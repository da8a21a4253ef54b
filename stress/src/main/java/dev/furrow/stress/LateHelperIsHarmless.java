package dev.furrow.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.furrow.scheduler.crew.Crew;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/**
 * Helpers that one run asked for start during the next ones, which have other jobs and fewer hands.
 */
@JCStressTest
@Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "Each run did its own tasks, on its own hands.")
@Outcome(expect = FORBIDDEN, desc = "A task was miscounted, or ran on a hand that its run lacks.")
@State
public class LateHelperIsHarmless {
  private static final int TASKS = 6;

  private final ActorPool pool = new ActorPool();
  private final AtomicInteger strayHands = new AtomicInteger();
  private volatile boolean firstEnded;

  @Actor
  public void caller(II_Result result) {
    Crew crew = new Crew(pool, 3, 500);
    int wrong = miscounted(3, job -> crew.run(List.of(job), 3));
    firstEnded = true;
    wrong += miscounted(2, job -> crew.run(List.of(job), 2));
    wrong += miscounted(1, job -> crew.probe(List.of(job), 3, () -> false));
    wrong += miscounted(3, job -> crew.probe(List.of(job), 3, () -> true));
    result.r1 = wrong;
    result.r2 = strayHands.get();
    pool.close();
  }

  @Actor
  public void helper() {
    while (!firstEnded) {
      Thread.onSpinWait();
    }
    pool.serve();
  }

  private int miscounted(int hands, Consumer<Rounds> run) {
    int[] runs = new int[TASKS];
    run.accept(
        new Rounds(
            1,
            TASKS,
            (_, task, hand) -> {
              runs[task]++;
              if (hand >= hands) {
                strayHands.incrementAndGet();
              }
            }));
    int wrong = 0;
    for (int count : runs) {
      wrong += count == 1 ? 0 : 1;
    }
    return wrong;
  }
}
