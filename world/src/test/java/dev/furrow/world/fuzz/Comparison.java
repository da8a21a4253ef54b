package dev.furrow.world.fuzz;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.SystemException;
import dev.furrow.World;
import dev.furrow.world.fuzz.Trial.Fact;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** Holds one function's vector and scalar loops to the method itself. */
final class Comparison {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  /** Fewer would take too many ticks to start a warm-up. */
  private static final int FEWEST_VALUES_TO_WARM = 30;

  /** A loop that meets an untaken branch is deoptimised, so one tick may not all run compiled. */
  private static final int COMPILED_REPEATS = 5;

  private final Subject subject;
  private final long seed;

  Comparison(Subject subject, long seed) {
    this.subject = subject;
    this.seed = seed;
  }

  /**
   * Returns the trial with SIMD on.
   *
   * @param jit whether to compare again once the vector loops have warmed up
   * @throws AssertionError at the first difference
   */
  Trial check(boolean jit) throws ReflectiveOperationException {
    Scene scene = new Scene(subject, seed);
    Trial trial = compare(scene);
    if (jit && trial.facts().size() >= FEWEST_VALUES_TO_WARM) {
      warmUp(scene);
      for (int i = 0; i < COMPILED_REPEATS; i++) {
        trial = compare(new Scene(subject, seed));
      }
    }
    return trial;
  }

  /** Leaves the scene without the entities for which the function throws. */
  private Trial compare(Scene scene) {
    while (true) {
      DirectCalls direct = new DirectCalls(subject);
      Trial expected = Trial.run(subject, scene, false, direct::schedule);
      if (direct.thrown.isEmpty()) {
        expectSame(expected, scene, false);
        return expectSame(expected, scene, true);
      }
      expectFailure(direct.thrown.firstEntry(), scene, false);
      expectFailure(direct.thrown.firstEntry(), scene, true);
      scene.remove(direct.thrown.keySet());
    }
  }

  /** Each tick is a fresh world's, since a function may throw on its own results. */
  private void warmUp(Scene scene) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (Trial.of(subject, scene, true).isWarmingUp()) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("It was still warming up after " + PATIENCE.toSeconds() + " s.");
      }
      LockSupport.parkNanos(Duration.ofMillis(1).toNanos() / 10);
    }
  }

  private Trial expectSame(Trial expected, Scene scene, boolean simd) {
    Trial actual = Trial.of(subject, scene, simd);
    List<Fact> wanted = expected.facts();
    List<Fact> got = actual.facts();
    // Both end with the checksum, so lists of different lengths differ before either ends.
    for (int i = 0; i < wanted.size(); i++) {
      if (!wanted.get(i).equals(got.get(i))) {
        throw new AssertionError(
            "With simd(%s), where it is %s\n  expected %s\n  but got  %s%s"
                .formatted(
                    simd,
                    actual.way(),
                    wanted.get(i),
                    got.get(i),
                    inputs(scene, wanted.get(i).entity())));
      }
    }
    return actual;
  }

  private void expectFailure(Map.Entry<Entity, Throwable> first, Scene scene, boolean simd) {
    String expected =
        "With simd(%s), expected %s on %s".formatted(simd, first.getValue(), first.getKey());
    try {
      Trial.of(subject, scene, simd);
    } catch (SystemException e) {
      if (e.entity().equals(first.getKey())
          && e.getCause().getClass() == first.getValue().getClass()) {
        return;
      }
      throw new AssertionError(expected + inputs(scene, first.getKey()), e);
    }
    throw new AssertionError(expected + ", but nothing threw" + inputs(scene, first.getKey()));
  }

  private String inputs(Scene scene, Entity entity) {
    StringBuilder text = new StringBuilder("\n  from dt=" + scene.seconds);
    try (World world = Trial.open(scene, false)) {
      scene.fill(world);
      subject.nested("Settings").ifPresent(type -> text.append(' ').append(world.resource(type)));
      for (Class<? extends Component> type : subject.components()) {
        if (world.has(entity, type)) {
          text.append(' ').append(world.get(entity, type));
        }
      }
    }
    return text.toString();
  }
}
