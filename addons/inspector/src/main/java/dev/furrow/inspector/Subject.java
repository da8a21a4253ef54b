package dev.furrow.inspector;

import dev.furrow.spi.view.WorldView;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What an inspector shows. Any thread may call it. */
sealed interface Subject extends AutoCloseable permits LiveWorld, SavedWorld {
  enum State {
    RUNNING,
    PAUSED,
    /** No tick has ended lately, and none is under way. */
    IDLE,
    /** One tick or one call is taking long. */
    BUSY,
    SAVED
  }

  /**
   * What the page's header shows.
   *
   * @param past the ticks that can be looked back at
   */
  record Status(State state, long tick, long entities, List<Long> past) {}

  Status status();

  /**
   * Returns the answer to a question, which must keep nothing of the view.
   *
   * @param at one of the past ticks, or null for the present
   */
  <T> T read(Topic topic, @Nullable Long at, Function<WorldView, T> question)
      throws InterruptedException;

  /** Returns the bytes that past ticks take. */
  long pastBytes();

  Timeline.Series timeline();

  /** Returns at once. */
  void pause();

  /** Returns once it has taken effect, or after a short while. */
  void control(Pauses.Order order) throws InterruptedException;

  @Override
  void close();
}
