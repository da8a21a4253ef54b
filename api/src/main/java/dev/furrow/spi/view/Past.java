package dev.furrow.spi.view;

import java.util.List;
import java.util.NoSuchElementException;

/** Earlier states of a world, such as a rollback ring has. Any thread may call it. */
public interface Past {
  /** Returns the ticks that it has, oldest first. */
  List<Long> ticks();

  /** Returns a number that changes whenever a tick's state may have. */
  long version();

  /** Returns the bytes of off-heap memory that it holds. */
  long memoryUsed();

  /**
   * Returns a copy of a tick's state.
   *
   * @throws NoSuchElementException if it does not have that tick
   */
  FrozenView open(long tick);
}
