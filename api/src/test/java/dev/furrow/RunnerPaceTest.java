package dev.furrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class RunnerPaceTest {
  private static final long MILLI = 1_000_000;

  /** A nanosecond clock may start anywhere, and wrap around. */
  private static final long ORIGIN = Long.MAX_VALUE - 300 * MILLI;

  private final List<Long> startMillis = new ArrayList<>();
  private final List<Double> steps = new ArrayList<>();
  private long elapsed;
  private long oversleep;
  private IntConsumer inTick = _ -> {};

  private Runner runner(double step) {
    Runner.Clock clock =
        new Runner.Clock() {
          @Override
          public long nanos() {
            return ORIGIN + elapsed;
          }

          @Override
          public void sleep(Condition wake, long nanos) {
            elapsed += nanos + oversleep;
          }
        };
    return new Runner(
        seconds -> {
          startMillis.add(Math.round((double) elapsed / MILLI));
          steps.add(seconds);
          inTick.accept(steps.size() - 1);
        },
        () -> false,
        step,
        clock);
  }

  @Test
  void lateWakingAndUnevenTicksDoNotDrift() {
    oversleep = MILLI;
    inTick = tick -> elapsed += tick % 10 == 1 ? 30 * MILLI : MILLI;
    runner(1.0 / 60).run(216_001);
    assertThat(startMillis.getLast()).isEqualTo(3_600_001);
    assertThat(steps.stream().distinct()).containsExactly(1.0 / 60);
  }

  @Test
  void ticksFarShorterThanASleepKeepTheirRate() {
    oversleep = MILLI;
    runner(1e-5).run(100_000);
    assertThat(startMillis.getLast()).isCloseTo(1000, within(1L));
  }

  @Test
  void catchesUpOnlyFourTicksAfterAStall() {
    inTick = tick -> elapsed += tick == 1 ? 5000 * MILLI : 0;
    runner(0.1).run(9);
    assertThat(startMillis)
        .containsExactly(0L, 100L, 5100L, 5100L, 5100L, 5100L, 5100L, 5200L, 5300L);
  }

  @Test
  void speedChangesThePaceAndNotTheStep() {
    Runner runner = runner(0.1).speed(2);
    inTick =
        tick -> {
          switch (tick) {
            case 2 -> runner.unpaced();
            case 4 -> runner.speed(0.5);
            default -> {}
          }
        };
    runner.run(7);
    assertThat(startMillis).containsExactly(0L, 50L, 100L, 100L, 100L, 300L, 500L);
    assertThat(steps).containsOnly(0.1);
    assertThat(runner.speed()).isEqualTo(0.5);
  }

  @Test
  void measuredStepCoversASecondOfAStallWithNoCatchingUp() {
    inTick = tick -> elapsed += tick == 1 ? 3000 * MILLI : 0;
    runner(0.25).measured().run(4);
    assertThat(steps).containsExactly(0.25, 0.25, 1.0, 0.25);
  }

  @Test
  void measuredStepsAreScaledByTheSpeed() {
    inTick = _ -> elapsed += 1000 * MILLI;
    runner(0.25).measured().speed(2).run(2);
    assertThat(steps).containsExactly(0.25, 2.0);
  }

  @Test
  void unpacedMeasuredStepsAreRealTime() {
    inTick = _ -> elapsed += 5 * MILLI;
    runner(0.25).measured().unpaced().run(3);
    assertThat(steps).containsExactly(0.25, 0.005, 0.005);
  }

  @Test
  void timePausedOrSteppingNeverCounts() {
    Runner runner = runner(0.25).measured();
    inTick =
        tick -> {
          switch (tick) {
            case 1 -> runner.step(2);
            case 2 -> elapsed += 9000 * MILLI;
            case 3 -> runner.resume();
            default -> {}
          }
        };
    runner.run(6);
    assertThat(startMillis).containsExactly(0L, 250L, 250L, 9250L, 9500L, 9750L);
    assertThat(steps).containsOnly(0.25);
  }

  @Test
  void laterRunKeepsThePaceAndIgnoresTheGap() {
    Runner runner = runner(0.25).measured();
    runner.run(2);
    elapsed += 9000 * MILLI;
    runner.run(2);
    assertThat(startMillis).containsExactly(0L, 250L, 9500L, 9750L);
    assertThat(steps).containsOnly(0.25);
  }
}
