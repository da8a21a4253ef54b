package dev.furrow.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.furrow.Component;
import dev.furrow.World;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/**
 * Two batches are posted during a tick. Each spawns two digits, which an observer strings together.
 */
@JCStressTest
@Outcome(id = "0, 1234", expect = ACCEPTABLE, desc = "Both waited for the next tick.")
@Outcome(id = "12, 1234", expect = ACCEPTABLE, desc = "One waited.")
@Outcome(id = "1234, 1234", expect = ACCEPTABLE, desc = "Neither waited.")
@Outcome(expect = FORBIDDEN, desc = "A batch was split, lost, repeated or overtaken.")
@State
public class InboxDeliversWholeBatches {
  record Digit(int value) implements Component {}

  private final World world = World.builder().threads(1).simd(false).build();
  private int digits;

  public InboxDeliversWholeBatches() {
    var _ = world.onAdd(Digit.class, (_, digit, _) -> digits = digits * 10 + digit.value());
  }

  @Actor
  public void poster() {
    post(1, 2);
    post(3, 4);
  }

  @Actor
  public void ticker(II_Result result) {
    world.tick();
    result.r1 = digits;
  }

  @Arbiter
  public void judge(II_Result result) {
    world.tick();
    result.r2 = digits;
    world.close();
  }

  private void post(int first, int second) {
    world
        .inbox()
        .submit(commands -> {
          commands.spawn(new Digit(first));
          commands.spawn(new Digit(second));
        });
  }
}
