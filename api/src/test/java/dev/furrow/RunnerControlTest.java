package dev.furrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Condition;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RunnerControlTest {
  private final Semaphore asleep = new Semaphore(0);

  /** Time stands still, so a paced loop sleeps after its first tick until it is woken. */
  private final Runner.Clock still =
      new Runner.Clock() {
        @Override
        public long nanos() {
          return 0;
        }

        @Override
        @SuppressWarnings("WaitNotInLoop")
        public void sleep(Condition wake, long nanos) throws InterruptedException {
          asleep.release();
          wake.await();
        }
      };

  private final RuntimeException failure = new IllegalStateException("from a tick");
  private volatile Runnable inTick = () -> {};
  private final Runner runner = new Runner(_ -> inTick.run(), () -> false, 1, still).unpaced();

  @AfterEach
  void close() {
    runner.close();
  }

  @Test
  void boundedRunsAddUp() {
    runner.run(3);
    runner.run(0);
    runner.run(2);
    assertThat(runner.ticks()).isEqualTo(5);
    assertThat(runner.isRunning()).isFalse();
  }

  @Test
  void stopBeforeTheLoopIsKept() throws InterruptedException {
    runner.stop();
    runner.run();
    runner.start().join();
    runner.step();
    assertThat(runner.ticks()).isZero();
    assertThat(runner.isStopped()).isTrue();
  }

  @Test
  void pauseBeforeTheLoopIsKeptAndStepsAreExact() throws InterruptedException {
    runner.pause();
    runner.start();
    runner.step();
    runner.step(40);
    assertThat(runner.ticks()).isEqualTo(41);
    assertThat(runner.isPaused()).isTrue();

    inTick = runner::stop;
    runner.resume();
    runner.join();
    assertThat(runner.ticks()).isEqualTo(42);
  }

  @Test
  void pauseWaitsForTheTick() {
    assertWaitsForTheTick(Runner::pause, runner::isPaused, 1);
  }

  @Test
  void stepWaitsForTheTickAndItsOwn() {
    assertWaitsForTheTick(r -> r.step(3), runner::isPaused, 4);
  }

  @Test
  void stopWaitsForTheTick() {
    assertWaitsForTheTick(Runner::stop, runner::isStopped, 1);
  }

  @Test
  void interruptedCallerStillWaitsAndKeepsItsFlag() {
    assertWaitsForTheTick(
        r -> {
          Thread.currentThread().interrupt();
          r.pause();
          assertThat(Thread.interrupted()).isTrue();
        },
        runner::isPaused,
        1);
  }

  @Test
  void stepWithNoLoopTicksOnTheCaller() {
    Thread caller = Thread.currentThread();
    inTick = () -> assertThat(Thread.currentThread()).isSameAs(caller);
    runner.step(3);
    assertThat(runner.ticks()).isEqualTo(3);

    inTick = this::fail;
    assertThatThrownBy(() -> runner.step(3)).isSameAs(failure);
    inTick = () -> {};
    runner.step();
    assertThat(runner.ticks()).isEqualTo(4);
  }

  @Test
  void loopThatStartsDuringAStepTakesOverTheRest() {
    inTick =
        () -> {
          if (runner.ticks() == 0) {
            runner.start();
          }
        };
    runner.step(50);
    assertThat(runner.ticks()).isEqualTo(50);
    assertThat(runner.isRunning()).isTrue();
  }

  @Test
  void systemThatPausesCutsStepsShort() {
    runner.pause();
    inTick = runner::pause;
    runner.start().step(10);
    assertThat(runner.ticks()).isEqualTo(1);
  }

  @Test
  void systemsOfTwoRunnersCanStopEachOther() throws InterruptedException {
    Phaser bothInATick = new Phaser(2);
    Runner other =
        new Runner(
            _ -> {
              bothInATick.arriveAndAwaitAdvance();
              runner.stop();
              bothInATick.arriveAndAwaitAdvance();
            },
            () -> false,
            1,
            still);
    inTick =
        () -> {
          bothInATick.arriveAndAwaitAdvance();
          other.stop();
          bothInATick.arriveAndAwaitAdvance();
        };
    other.start();
    runner.run();
    other.join();
    assertThat(runner.ticks() + other.ticks()).isEqualTo(2);
  }

  @Test
  void sleepingLoopWakesToStepAndToStop() {
    runner.speed(1).start();
    asleep.acquireUninterruptibly();
    runner.step();
    asleep.drainPermits();
    runner.resume();
    asleep.acquireUninterruptibly();
    runner.stop();
    assertThat(runner.ticks()).isEqualTo(2);
  }

  @Test
  void runThrowsWhatATickThrowsAndCanGoOn() {
    inTick = this::fail;
    assertThatThrownBy(runner::run).isSameAs(failure);
    inTick = () -> {};
    runner.run(1);
    assertThat(runner.ticks()).isEqualTo(1);
  }

  @Test
  void failureInTheBackgroundIsThrownOnce() {
    inTick = this::fail;
    assertThatThrownBy(
            () -> {
              try (Runner started = runner.start()) {
                started.join();
              }
            })
        .isSameAs(failure)
        .hasNoSuppressedExceptions();
  }

  @Test
  void failedStepReturnsAndStopThrows() {
    inTick = this::fail;
    runner.pause();
    runner.start().step(5);
    assertThat(runner.isRunning()).isFalse();
    assertThatThrownBy(runner::stop).isSameAs(failure);
  }

  @Test
  void interruptEndsAnUnpacedLoopAndKeepsTheFlag() {
    inTick = () -> Thread.currentThread().interrupt();
    runner.run();
    assertThat(Thread.interrupted()).isTrue();
    assertThat(runner.ticks()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void interruptEndsAWaitingLoopAndKeepsTheFlag(boolean paused) {
    inTick = paused ? runner::pause : () -> {};
    CompletableFuture<Boolean> flag = new CompletableFuture<>();
    Thread loop =
        Thread.ofPlatform()
            .start(() -> {
              runner.speed(1).run();
              flag.complete(Thread.interrupted());
            });
    spinUntil(() -> runner.ticks() == 1);
    loop.interrupt();
    assertThat(flag.join()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, -1, Double.NaN, Double.NEGATIVE_INFINITY})
  void refusesAStepOrSpeedThatIsNotPositive(double bad) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Runner(_ -> {}, () -> false, bad, still))
        .withMessageContaining("Pass a finite step above zero");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> runner.speed(bad))
        .withMessageContaining("Pass a factor above zero");
  }

  @Test
  void refusesAnEndlessStepAndNegativeCounts() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Runner(_ -> {}, () -> false, 1e39, still));
    assertThatIllegalArgumentException().isThrownBy(() -> runner.run(-1));
    assertThatIllegalArgumentException().isThrownBy(() -> runner.step(-1));
    assertThat(runner.isPaused()).isFalse();
  }

  @Test
  void refusesASecondLoopAndKeepsTheFirst() {
    runner.pause();
    runner.start();
    assertThatIllegalStateException().isThrownBy(runner::run).withMessageContaining("resume()");
    assertThatIllegalStateException().isThrownBy(runner::start);
    assertThat(runner.isRunning()).isTrue();
  }

  @Test
  void refusesToJoinOrRunInsideASystem() {
    inTick =
        () -> {
          assertThatIllegalStateException()
              .isThrownBy(runner::join)
              .withMessageContaining("stop()");
          assertThatIllegalStateException().isThrownBy(runner::run);
        };
    runner.run(1);
  }

  private void assertWaitsForTheTick(Consumer<Runner> call, BooleanSupplier asked, long ticks) {
    Semaphore entered = new Semaphore(0);
    inTick =
        () -> {
          entered.release();
          spinUntil(asked);
        };
    runner.start();
    entered.acquireUninterruptibly();
    call.accept(runner);
    assertThat(runner.ticks()).isEqualTo(ticks);
  }

  private void fail() {
    throw failure;
  }

  private static void spinUntil(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      Thread.onSpinWait();
    }
  }
}
