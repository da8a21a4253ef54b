package dev.furrow.scheduler;

import dev.furrow.Scheduled;
import dev.furrow.storage.Gate;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the user holds of a system or a group. Any thread may call it: the gate refuses those that
 * must not.
 */
record Control(Member member, Schedule schedule, Gate gate) implements Scheduled {
  static final String BETWEEN_TICKS =
      "A system cannot change the schedule. Call this between ticks, or use runIf().";

  @Override
  public String name() {
    return member.name;
  }

  @Override
  public void enable() {
    setEnabled(true);
  }

  @Override
  public void disable() {
    setEnabled(false);
  }

  @Override
  public boolean isEnabled() {
    gate.checkRead();
    return member.enabled && !member.removed;
  }

  @Override
  public void remove() {
    if (member.removed) {
      return;
    }
    List<BoundSystem> removed;
    Gate.Lease lease = gate.enterBetweenTicks(BETWEEN_TICKS);
    try {
      removed = schedule.remove(member);
    } finally {
      lease.exit();
    }
    Iterator<BoundSystem> left = removed.iterator();
    runAll(() -> left.hasNext() ? Objects.requireNonNullElse(left.next().destroy, () -> {}) : null);
  }

  @Override
  public long runs() {
    gate.checkRead();
    return member.runs;
  }

  @Override
  public Duration time() {
    gate.checkRead();
    return Duration.ofNanos(member.lastNanos());
  }

  @Override
  public String toString() {
    return member.name;
  }

  /**
   * Runs steps until there is no next, and then throws the first failure, with the others
   * suppressed.
   */
  static void runAll(Supplier<@Nullable Runnable> next) {
    for (Runnable step = next.get(); step != null; step = next.get()) {
      try {
        step.run();
      } catch (RuntimeException | Error first) {
        for (Runnable later = next.get(); later != null; later = next.get()) {
          runSuppressing(later, first);
        }
        throw first;
      }
    }
  }

  static void runSuppressing(Runnable step, Throwable first) {
    try {
      step.run();
    } catch (RuntimeException | Error e) {
      if (!e.equals(first)) {
        first.addSuppressed(e);
      }
    }
  }

  private void setEnabled(boolean enabled) {
    Gate.Lease lease = gate.enterBetweenTicks(BETWEEN_TICKS);
    try {
      if (member.removed) {
        throw new IllegalStateException(member.name + " has been removed. Schedule it again.");
      }
      member.enabled = enabled;
      schedule.changed();
    } finally {
      lease.exit();
    }
  }
}
