package dev.furrow.logic;

import static java.util.Objects.requireNonNull;

import dev.furrow.spi.Locations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Subscribes, and calls subscribers. */
final class Delivery {
  static final String NO_TYPE = "The type is null. Pass an event's class.";

  /** Each level takes stack. */
  private static final int MAX_DEPTH = 100;

  private static final Subscribers NOBODY = new Subscribers();

  final Subscribers ofAll = new Subscribers();
  private final Wiring wiring;

  /** The events that are being delivered, outermost first. */
  private final List<Record> inProgress = new ArrayList<>();

  final Backlog backlog = new Backlog();

  long subscriptions;

  Delivery(Wiring wiring) {
    this.wiring = wiring;
  }

  static Record checked(Record event) {
    return requireNonNull(event, "The event is null. Pass any record.");
  }

  boolean send(long handle, Record event) {
    try (var _ = wiring.host.hold()) {
      if (inProgress.size() == MAX_DEPTH) {
        throw endless();
      }
      inProgress.add(event);
      try {
        // A tag may be part of setting an entity up.
        if (!(event instanceof TagChanged)) {
          wiring.lifecycle.start(handle);
        }
        int location = wiring.host.locate(handle);
        if (location >= 0) {
          wiring.mail.post(handle, event);
          if (wiring.lifecycle.isWaiting(handle)) {
            backlog.add(handle, event, subscriptions);
          }
          Attachments attached = wiring.attachments.find(location);
          deliver(handle, event, attached == null ? NOBODY : attached.subscribers);
        }
        return location >= 0;
      } finally {
        inProgress.removeLast();
      }
    }
  }

  /**
   * @param target null for every entity
   */
  boolean subscribe(@Nullable Actor target, Class<?> type, Subscriber<?> subscriber) {
    Identity identity = identityOf(type, subscriber);
    try (var _ = wiring.host.hold()) {
      long handle = target == null ? 0 : target.bits();
      Subscribers subscribers = ofAll;
      if (target != null) {
        var _ = wiring.living(handle, "subscribe to");
        subscribers = wiring.attachments.of(handle).subscribers;
      }
      return subscribers.add(
          new Subscription(
              type,
              subscriber,
              identity,
              ownerOf(subscriber, identity, handle),
              subscriptions++,
              wiring.host));
    }
  }

  boolean unsubscribe(@Nullable Actor target, Class<?> type, Subscriber<?> subscriber) {
    Subscription like =
        new Subscription(type, subscriber, identityOf(type, subscriber), null, 0, wiring.host);
    try (var _ = wiring.host.hold()) {
      if (target == null) {
        return ofAll.remove(like);
      }
      Attachments attached = wiring.attachments.find(wiring.host.locate(target.bits()));
      boolean removed = attached != null && attached.subscribers.remove(like);
      wiring.lifecycle.dropUnusedAttachments(target.bits());
      return removed;
    }
  }

  /** Gives an entity's logics, which have just started, the events that they missed. */
  void catchUp(long handle) {
    List<Backlog.Early> missed = backlog.take(handle);
    Attachments attached =
        missed.isEmpty() ? null : wiring.attachments.find(wiring.host.locate(handle));
    if (attached == null) {
      return;
    }
    List<Subscription> all =
        List.of(Arrays.copyOf(attached.subscribers.all, attached.subscribers.size));
    for (Backlog.Early each : missed) {
      for (Subscription next : all) {
        if (next.number >= each.firstMissed()
            && next.owner != null
            && next.owner.handle() == handle
            && !next.hasEnded()) {
          tell(next, handle, each.event());
        }
      }
    }
  }

  private void tell(Subscription next, long handle, Record event) {
    if (next.type.isInstance(event)) {
      wiring.calls.call(
          next.owner, handle, () -> nameOf(next), target -> next.subscriber.on(target, event));
    }
  }

  /** Merges the entity's subscribers with those of all entities. */
  private void deliver(long handle, Record event, Subscribers own) {
    Subscription[] first = own.all;
    Subscription[] second = ofAll.all;
    int firstSize = own.size;
    int secondSize = ofAll.size;
    for (int i = 0, j = 0; i < firstSize || j < secondSize; ) {
      boolean isOwn = j == secondSize || (i < firstSize && first[i].number < second[j].number);
      Subscription next = isOwn ? first[i++] : second[j++];
      if (next.hasEnded() || (isOwn && wiring.host.locate(handle) < 0)) {
        (isOwn ? own : ofAll).noteEnded();
      } else {
        tell(next, handle, event);
      }
    }
    own.tidy();
    ofAll.tidy();
  }

  private Identity identityOf(Class<?> type, Subscriber<?> subscriber) {
    requireNonNull(
        subscriber, "The subscriber is null. Pass a function of the Actor and the event.");
    if (!requireNonNull(type, NO_TYPE).isRecord()
        && !type.isInterface()
        && !type.isAssignableFrom(Record.class)) {
      throw new IllegalArgumentException(
          type.getSimpleName()
              + " is not a type of event. Pass a record's class, or an interface that records implement.");
    }
    return Identity.of(subscriber, wiring.host);
  }

  /** The logic that the subscriber is or belongs to, and else the one that is running. */
  private Calls.@Nullable Owner ownerOf(Subscriber<?> subscriber, Identity identity, long target) {
    Calls.Owner running = wiring.calls.current();
    Object first = identity.captured().isEmpty() ? subscriber : identity.captured().getFirst();
    if (!(first instanceof Logic logic)
        || logic.stage == Logic.Stage.FREE
        || (running != null && Lifecycle.isSame(running.logic(), logic))) {
      return running;
    }
    ClassType type = (ClassType) wiring.registry.typeOf(logic);
    int location = wiring.host.locate(target);
    if (type.column.isIn(Locations.chunk(location))
        && Lifecycle.isSame(type.logicAt(location), logic)) {
      return new Calls.Owner(logic, target);
    } else if (Calls.Owner.ENDED.equals(running)) {
      return running;
    }
    wiring.lifecycle.tellOfDeath(type);
    return new Calls.Owner(logic, 0);
  }

  private String nameOf(Subscription subscription) {
    Class<?> type = subscription.subscriber.getClass();
    String name =
        type.isHidden() ? wiring.host.analyser().nameOf(subscription.subscriber) : type.getName();
    String logic =
        subscription.owner == null ? "" : wiring.registry.typeOf(subscription.owner.logic()).label;
    return name.startsWith(logic) ? name : logic + "'s " + name;
  }

  private IllegalStateException endless() {
    String names =
        inProgress.subList(MAX_DEPTH / 2, MAX_DEPTH).stream()
            .map(event -> event.getClass().getSimpleName())
            .distinct()
            .collect(Collectors.joining(", "));
    return new IllegalStateException(
        "Events keep answering each other, and are nested %d deep: %s. Give a subscriber a condition that ends it."
            .formatted(MAX_DEPTH, names));
  }
}
