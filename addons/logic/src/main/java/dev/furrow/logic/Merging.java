package dev.furrow.logic;

import static java.util.Objects.requireNonNull;

import dev.furrow.Entities;
import dev.furrow.Entity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How some entities' subscriptions leave one world, and join another's. */
final class Merging {
  /** A subscription from a file, and the list that it is to join. */
  private record Arrival(Saving.Subscribed saved, Subscribers list) {}

  private final Wiring wiring;
  private final Entities entities;

  /** The handles of the entities that have the logics. Made on first need. */
  private @Nullable IdentityHashMap<Logic, Long> homes;

  Merging(Wiring wiring, Entities entities) {
    this.wiring = wiring;
    this.entities = entities;
  }

  /** Returns their logics' subscriptions to every entity. */
  Saving.Shared part() {
    List<Saving.Subscribed> own =
        Saving.save(wiring.delivery.ofAll).stream().filter(this::isOwnedInside).toList();
    return new Saving.Shared(own, 0, List.of(), List.of(), List.of(), List.of(), List.of());
  }

  /**
   * Puts their subscriptions after the world's, in the order that they had. Those of logics that
   * did not come along end here.
   */
  void join(Saving.@Nullable Shared shared) {
    List<Arrival> arrivals = new ArrayList<>();
    for (Entity entity : entities) {
      wiring.lifecycle.awaitIfWaiting(entity.bits());
      Attachments attached = wiring.attachments.find(wiring.host.locate(entity.bits()));
      if (attached != null) {
        for (Subscription each :
            Arrays.copyOf(attached.subscribers.all, attached.subscribers.size)) {
          Saving.Subscribed saved = Saving.save(each);
          if (saved.owner() == null || isOwnedInside(saved)) {
            arrivals.add(new Arrival(saved, attached.subscribers));
          }
        }
        attached.subscribers.clear(0);
      }
    }
    if (shared != null) {
      shared.subscriptions().stream()
          .filter(this::isOwnedInside)
          .forEach(saved -> arrivals.add(new Arrival(saved, wiring.delivery.ofAll)));
    }
    arrivals.sort(Comparator.comparingLong(arrival -> arrival.saved.number()));
    arrivals.forEach(this::subscribe);
    wiring.injector.forgetApplied();
  }

  private void subscribe(Arrival arrival) {
    Saving.Subscribed saved = arrival.saved;
    Logic logic = saved.owner();
    arrival.list.append(
        new Subscription(
            saved.type(),
            saved.subscriber(),
            Identity.of(saved.subscriber(), wiring.host),
            logic == null ? null : new Calls.Owner(logic, requireNonNull(homes().get(logic))),
            wiring.delivery.subscriptions++,
            wiring.host));
  }

  private boolean isOwnedInside(Saving.Subscribed saved) {
    return saved.owner() != null && homes().containsKey(saved.owner());
  }

  private IdentityHashMap<Logic, Long> homes() {
    if (homes == null) {
      homes = new IdentityHashMap<>();
      for (Entity entity : entities) {
        int location = wiring.host.locate(entity.bits());
        for (ClassType type : wiring.registry.kindAt(location).list.classes) {
          homes.put(type.logicAt(location), entity.bits());
        }
      }
    }
    return homes;
  }
}
