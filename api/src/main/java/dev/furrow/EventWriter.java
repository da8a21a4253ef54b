package dev.furrow;

/**
 * Sends events from inside a system, which may still run in parallel. Take it as a parameter, and
 * do not keep it. Events reach later systems in serial order: by system, then in storage order.
 *
 * @param <T> a record or an enum, or a supertype of several: each class has a queue of its own
 */
public interface EventWriter<T> {
  /** Sends an event. */
  void send(T event);
}
