package dev.furrow.snapshot;

import dev.furrow.Tick;
import dev.furrow.Transient;
import dev.furrow.World;

/**
 * A mode in which each {@link World#tick} runs, is rewound, and runs again as a {@linkplain
 * Tick#isReplay replay}. If the results differ, it throws a {@link DivergenceException} that names
 * the system at fault, and leaves the world as the first run did. See docs/self-test.md.
 */
@Transient
public final class SelfTest implements AutoCloseable {
  private final Rerunner rerunner;

  private SelfTest(Rerunner rerunner) {
    this.rerunner = rerunner;
  }

  /**
   * Turns the mode on, between ticks.
   *
   * @throws IllegalStateException if the world has a journal, a replay or a self-test already
   */
  public static SelfTest of(World world) {
    return new SelfTest(new Rerunner(world));
  }

  /** Returns how many ticks had the same result twice. Any thread may ask. */
  public long passed() {
    return rerunner.passed.get();
  }

  /**
   * Returns how many ran only once because they drained authored batches, which cannot be rewound.
   * Any thread may ask.
   */
  public long skipped() {
    return rerunner.skipped.get();
  }

  /** Turns the mode off, between ticks. */
  @Override
  public void close() {
    rerunner.close();
  }
}
