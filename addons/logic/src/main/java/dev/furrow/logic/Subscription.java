package dev.furrow.logic;

import dev.furrow.spi.Host;
import org.jspecify.annotations.Nullable;

/** One subscriber's place. Two are equal if they would be the same subscription. */
final class Subscription {
  final Class<?> type;
  final Subscriber<Object> subscriber;
  final Identity identity;
  final Calls.@Nullable Owner owner;

  /** Its place among all of the world's. */
  final long number;

  boolean cancelled;

  @SuppressWarnings("unchecked") // It is only given events of its type.
  Subscription(
      Class<?> type,
      Subscriber<?> subscriber,
      Identity identity,
      Calls.@Nullable Owner owner,
      long number) {
    this.type = type;
    this.subscriber = (Subscriber<Object>) subscriber;
    this.identity = identity;
    this.owner = owner;
    this.number = number;
  }

  boolean hasEnded(Host host) {
    return cancelled || (owner != null && owner.hasEnded(host));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Subscription that
        && type == that.type
        && identity.equals(that.identity);
  }

  @Override
  public int hashCode() {
    return type.hashCode() * 31 + identity.hashCode();
  }
}
