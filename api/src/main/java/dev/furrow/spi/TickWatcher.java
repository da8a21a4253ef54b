package dev.furrow.spi;

import dev.furrow.Commands;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes charge of a world's ticks, to record or repeat them. See {@link Host#watchTicks}. */
public interface TickWatcher {
  /** Returns what errors call it, as in "a journal". */
  String name();

  /**
   * Is called in place of each tick, which it runs through its {@link Ticks}. Other threads are
   * kept out throughout, and {@link Host#freeze} works.
   */
  void tick(double seconds);

  /**
   * Has an inbox's batch record its commands, on the thread that submits it. Returns the batch's
   * {@linkplain Ticks.Batch#note note}.
   */
  default @Nullable Object submit(Consumer<Commands> batch, Commands commands) {
    batch.accept(commands);
    return null;
  }
}
