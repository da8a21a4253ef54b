package dev.furrow;

/** An observer's place in a world. */
public interface Subscription {
  /** Stops the calls, at once. Cancelling again, or after the world has closed, does nothing. */
  void cancel();
}
