package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Runner;
import dev.furrow.SystemException;
import dev.furrow.Tick;
import dev.furrow.World;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RunnerTest {
  record Age(double seconds) implements Component {}

  @Test
  void callerMayUseTheWorldAfterEachPauseOrStep() {
    try (World world = World.create();
        Runner runner = Runner.of(world, 0.5).unpaced()) {
      Entity entity = world.spawn(new Age(0));
      world.schedule(each((Age age, Tick tick) -> new Age(age.seconds() + tick.seconds())));
      runner.start();
      for (int round = 0; round < 500; round++) {
        if (round % 2 == 0) {
          runner.pause();
        } else {
          runner.step(2);
        }
        world.spawn(new Age(0));
        assertThat(world.get(entity, Age.class).seconds()).isEqualTo(runner.ticks() * 0.5);
        runner.resume();
      }
    }
  }

  @Test
  void systemOnAPoolThreadCanPauseStepAndStop() {
    try (World world = World.builder().threads(2).build()) {
      Runner runner = Runner.of(world, 1).unpaced();
      Thread loop = Thread.currentThread();
      AtomicLong lastTick = new AtomicLong(-1);
      world.spawn(1_000_000, i -> new Age(i));
      // Which tick first reaches the pool is up to the scheduler, so the loop runs until one does.
      world.schedule(
          visit(
                  (Age _, Tick tick) -> {
                    if (lastTick.get() < 0 && !Thread.currentThread().equals(loop)) {
                      lastTick.set(tick.number());
                      runner.pause();
                      runner.step();
                      runner.stop();
                    }
                  })
              .parallel());
      runner.run();
      assertThat(runner.ticks()).isEqualTo(lastTick.get() + 1);
    }
  }

  @Test
  void failureReachesTheUserAndTheWorldStaysOpen() {
    try (World world = World.create()) {
      world.schedule(
          once((Tick tick) -> {
            throw new ArithmeticException("in tick " + tick.number());
          }));
      try (Runner runner = Runner.of(world, 1).start()) {
        assertThatThrownBy(runner::join)
            .isInstanceOf(SystemException.class)
            .hasRootCauseMessage("in tick 0");
      }
      assertThat(world.isAlive(world.spawn())).isTrue();
    }
  }
}
