package dev.furrow;

import java.util.function.Consumer;

/**
 * Takes events and commands from any thread, at any time. They are delivered in the order taken, at
 * the start of the next tick. Once the world is closed, calls throw {@link IllegalStateException}.
 */
public interface Inbox {
  /** Posts an event. */
  default void send(Object event) {
    submit(commands -> commands.send(event));
  }

  /**
   * Calls the function now, on this thread, and posts the commands that it records as one batch. If
   * it throws, none is posted.
   */
  void submit(Consumer<Commands> batch);
}
