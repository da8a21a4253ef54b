package dev.furrow.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.furrow.storage.Gate;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.IZ_Result;

/**
 * Each actor enters many times, so one is on the lease's fast path while the other takes it over.
 */
@JCStressTest
@Outcome(id = "0, true", expect = ACCEPTABLE, desc = "An overlap was refused.")
@Outcome(id = "0, false", expect = ACCEPTABLE, desc = "The threads took turns.")
@Outcome(expect = FORBIDDEN, desc = "An update was lost, so both were inside.")
@State
public class GateAdmitsOneThread {
  private static final int ENTRIES = 200;

  private final Gate gate = new Gate();
  private int guarded;
  private int firstEntries;
  private int secondEntries;

  @Actor
  public void first() {
    firstEntries = enterUntilRefused();
  }

  @Actor
  public void second() {
    secondEntries = enterUntilRefused();
  }

  @Arbiter
  public void judge(IZ_Result result) {
    result.r1 = firstEntries + secondEntries - guarded;
    result.r2 = firstEntries + secondEntries < 2 * ENTRIES;
  }

  private int enterUntilRefused() {
    for (int entries = 0; entries < ENTRIES; entries++) {
      Gate.Lease lease;
      try {
        lease = gate.enter("refused");
      } catch (IllegalStateException _) {
        return entries;
      }
      int before = guarded;
      Thread.onSpinWait();
      guarded = before + 1;
      lease.exit();
    }
    return ENTRIES;
  }
}
