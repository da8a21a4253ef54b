package dev.furrow.spi;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An add-on's state in one world. */
public interface Extension {
  /**
   * Passes on the state that joins {@link dev.furrow.World#checksum}, in an order that it fixes.
   */
  default void hash(Consumer<@Nullable Object> values) {}

  /** Called when a tick has run its last group. */
  default void endTick() {}

  /** Returns lines to add to {@link dev.furrow.World#explain()}. */
  default String explain() {
    return "";
  }

  /** Called once as the world closes, while it is still usable. */
  default void close() {}
}
