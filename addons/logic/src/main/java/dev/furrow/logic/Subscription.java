package dev.furrow.logic;

import dev.furrow.spi.Host;
import org.jspecify.annotations.Nullable;

/** One subscriber's place. Two are equal if they would be the same subscription. */
final class Subscription {
  final Class<?> type;
  final Subscriber<Object> subscriber;
  final Calls.@Nullable Owner owner;

  /** Its place among all of the world's. */
  final long number;

  boolean cancelled;

  // An identity is several objects, so it is made again where the hashes are equal.
  private final int hash;
  private final Host host;

  @SuppressWarnings("unchecked") // It is only given events of its type.
  Subscription(
      Class<?> type,
      Subscriber<?> subscriber,
      Identity identity,
      Calls.@Nullable Owner owner,
      long number,
      Host host) {
    this.type = type;
    this.subscriber = (Subscriber<Object>) subscriber;
    this.hash = type.hashCode() * 31 + identity.hashCode();
    this.host = host;
    this.owner = owner;
    this.number = number;
  }

  boolean hasEnded() {
    return cancelled || (owner != null && owner.hasEnded(host));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Subscription that
        && hash == that.hash
        && type == that.type
        && Identity.of(subscriber, host).equals(Identity.of(that.subscriber, host));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
