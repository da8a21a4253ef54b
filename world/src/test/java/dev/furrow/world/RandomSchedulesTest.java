package dev.furrow.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.World;
import dev.furrow.world.SystemPool.Family;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Random schedules mean what their serial reading says, at any thread count and with or without
 * SIMD. {@code -Dfurrow.schedules=10} tries ten times as many.
 */
class RandomSchedulesTest {
  private static final int SCALE = Integer.getInteger("furrow.schedules", 1);

  private final ExecutorService threads = Executors.newFixedThreadPool(7);
  private final AtomicInteger helpers = new AtomicInteger();
  private final Executor counting =
      help ->
          threads.execute(() -> {
            helpers.incrementAndGet();
            help.run();
          });
  private int completed;
  private int failed;

  @AfterEach
  void closePool() {
    threads.close();
  }

  /** Fusing reorders systems on one thread too, so many small worlds try the planner cheaply. */
  @Test
  void smallWorldsAgreeHoweverSystemsAreFused() {
    for (int seed = 0; seed < 600 * SCALE; seed++) {
      compare(
          new RandomScene(seed, 24, 1),
          List.of(Family.ROWS, inTurn(seed), inTurn(seed)),
          seed % 13 == 0 ? allSettings(seed) : List.of(new Settings(1, seed % 3 == 0, counting)));
    }
    assertThat(failed).isPositive().isLessThan(completed / 4);
  }

  @Test
  @Tag("slow")
  void manyChunksAgreeAtAnyThreadCount() {
    for (int seed = 0; seed < 14 * SCALE; seed++) {
      compare(new RandomScene(seed, 5_000, 10), slowAndInTurn(seed), allSettings(seed));
    }
    assertThatHelpersRanAndBothEndingsWereMet();
  }

  @Test
  @Tag("slow")
  void slowSystemsOnFewChunksAgreeWhenCutApartAndSliced() {
    for (int seed = 0; seed < 14 * SCALE; seed++) {
      compare(new RandomScene(seed, 400, 1_200), slowAndInTurn(seed), allSettings(seed));
    }
    assertThatHelpersRanAndBothEndingsWereMet();
  }

  private record Settings(int threads, boolean simd, Executor pool) {
    World.Builder builder() {
      return World.builder().threads(threads).simd(simd).pool(pool);
    }
  }

  /**
   * The last pool runs a helper to its end before the caller starts, which takes tasks far out of
   * order however few cores there are.
   */
  private List<Settings> allSettings(int seed) {
    boolean simd = new Random(seed * 0x9E37_79B9L).nextBoolean();
    return List.of(
        new Settings(1, simd, counting),
        new Settings(2, !simd, counting),
        new Settings(3, simd, counting),
        new Settings(8, !simd, counting),
        new Settings(3, true, Runnable::run));
  }

  private static List<Family> slowAndInTurn(int seed) {
    return List.of(Family.SLOW, inTurn(seed), seed % 4 == 0 ? Family.FAILURES : Family.SLOW);
  }

  private static Family inTurn(int seed) {
    List<Family> all = List.of(Family.values());
    return all.get(seed % all.size());
  }

  private void compare(RandomScene scene, List<Family> always, List<Settings> settings) {
    Random random = new Random(SystemPool.stir(scene.seed(), scene.size()));
    RandomSchedule schedule = new RandomSchedule(random, always);
    List<String> expected =
        scene.play(World.builder().threads(1).simd(false), schedule::addApartTo);
    for (Settings each : settings) {
      assertThat(scene.play(each.builder(), schedule::addTo))
          .as("%s, threads=%d, simd=%s: %s", scene, each.threads, each.simd, schedule)
          .isEqualTo(expected);
    }
    if (expected.getLast().startsWith("failed")) {
      // Any other cause would be a mistake in the pool, which ends runs early and hides faults.
      assertThat(expected.getLast()).containsAnyOf("SystemPool$Fault", "ArithmeticException");
      failed++;
    } else {
      completed++;
    }
  }

  private void assertThatHelpersRanAndBothEndingsWereMet() {
    threads.close();
    assertThat(helpers).hasPositiveValue();
    assertThat(failed).isPositive().isLessThan(completed);
  }
}
