package dev.furrow.app;

import dev.furrow.Entity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which providers one {@link Authoring} has, and what is to become of them. Any thread may call it.
 */
final class Intents {
  /** What is known of one provider. */
  static final class Standing {
    private static final AtomicReferenceFieldUpdater<Standing, @Nullable Intents> OWNER =
        AtomicReferenceFieldUpdater.newUpdater(Standing.class, Intents.class, "owner");

    volatile @Nullable Intents owner;

    /** Whether it is in a batch, or has an entity. */
    boolean active;

    /** Whether a run's own code added it, and so would add it again. */
    boolean ofRun;

    /** The {@link #parking} in which it was found to be waiting for another. */
    long parkedIn;

    int pendingAt;
    int withdrawnAt;
  }

  private final Roll pending = new Roll(Roll.Kind.PENDING);
  private final Set<Provider> persistent = new LinkedHashSet<>();
  private final Roll withdrawn = new Roll(Roll.Kind.WITHDRAWN);

  /** Those from outside that a start has taken, and must give back if it fails. */
  private final Set<Provider> borrowed = new LinkedHashSet<>();

  /** The persistent ones that a start has added, and must take back if it fails. */
  private final List<Provider> tentative = new ArrayList<>();

  /** By name, those that an earlier start added, which this one's own may replace. */
  private final Map<String, List<Provider>> inherited = new HashMap<>();

  /** What parked intents need. Until one of these comes, a drain does not plan them again. */
  private final Set<Provider> awaited = new HashSet<>();

  private long parking = 1;
  private boolean starting;
  private volatile boolean due;

  boolean isDue() {
    return due;
  }

  /** Makes the next boundary drain. */
  void touch() {
    due = true;
  }

  synchronized void add(List<Provider> providers, boolean ofRun) {
    for (Provider provider : providers) {
      if (!claim(provider)) {
        providers.forEach(this::letGo);
        throw new IllegalArgumentException(
            "Provider %s belongs to another world. Make one for each.".formatted(provider));
      }
    }
    for (Provider provider : providers) {
      if ((!provider.standing.active || withdrawn.contains(provider)) && pending.add(provider)) {
        note(provider, ofRun);
      }
    }
    due = true;
  }

  synchronized boolean remove(Provider provider) {
    if (!equals(provider.standing.owner)) {
      return false;
    }
    boolean had = pending.remove(provider);
    had |= provider.persistent && persistent.remove(provider);
    had |= provider.standing.active && withdrawn.add(provider);
    if (starting) {
      borrowed.remove(provider);
    }
    letGo(provider);
    due = true;
    return had;
  }

  synchronized boolean keeps(Provider provider) {
    return persistent.contains(provider);
  }

  synchronized List<Provider> pending() {
    return pending.toList().stream().sorted(Provider.IN_BATCH_ORDER).toList();
  }

  /** Begins a drain, and returns the entities to destroy. */
  synchronized List<Entity> takeWithdrawn() {
    due = false;
    return withdrawn.toList().stream().map(Provider::entity).toList();
  }

  /** Returns those that can be created. Each must be {@linkplain #release released} in the end. */
  synchronized Waves takeBatch() {
    List<Provider> candidates = pending.toList();
    candidates.removeIf(provider -> provider.standing.active);
    if (!awaited.isEmpty()
        && candidates.stream()
            .anyMatch(provider -> !isParked(provider) && awaited.contains(provider))) {
      unpark();
    }
    candidates.removeIf(this::isParked);
    candidates.sort(Provider.IN_BATCH_ORDER);
    Waves waves = Waves.of(candidates, this::isAtHand);
    waves.all().forEach(this::activate);
    for (Provider blocked : candidates) {
      if (!blocked.standing.active) {
        blocked.standing.parkedIn = parking;
        awaited.addAll(Waves.needs(blocked));
      }
    }
    return waves;
  }

  /** Takes one provider out of turn, or returns why not. */
  synchronized Creation.@Nullable Refused take(Provider provider, boolean ofRun) {
    if (!claim(provider) || provider.standing.active) {
      return new Creation.Refused(
          Creation.Reason.TAKEN,
          "Provider " + provider + " has an entity, or belongs to another world.",
          null);
    }
    for (Provider needed : Waves.needs(provider)) {
      if (!hasEntity(needed)) {
        letGo(provider);
        return new Creation.Refused(
            Creation.Reason.WAITING,
            "Provider %s needs %s, which has no entity. Create that first."
                .formatted(provider, needed),
            null);
      }
    }
    if (!pending.contains(provider)) {
      note(provider, ofRun);
    }
    activate(provider);
    if (awaited.contains(provider)) {
      unpark();
      due = true;
    }
    return null;
  }

  /** Says that a provider has no entity, and is in no batch. */
  synchronized void release(Provider provider) {
    if (!equals(provider.standing.owner)) {
      return;
    }
    provider.entity = Entity.NONE;
    provider.standing.active = false;
    withdrawn.remove(provider);
    letGo(provider);
  }

  synchronized void starting() {
    starting = true;
    unpark();
    for (Provider provider : persistent) {
      pending.add(provider);
      if (provider.standing.ofRun) {
        inherited.computeIfAbsent(provider.toString(), _ -> new ArrayList<>()).add(provider);
      }
    }
    due = true;
  }

  synchronized void started() {
    starting = false;
    borrowed.clear();
    tentative.clear();
    inherited.clear();
  }

  /** Drops the intents that belong to a run that is stopping. Later ones are for the next. */
  synchronized void stopping() {
    if (!starting) {
      drop(provider -> !provider.persistent);
    }
  }

  /** Comes once a run's entities have gone. A start that failed leaves things as it found them. */
  synchronized void stopped() {
    tentative.forEach(this::remove);
    drop(provider -> provider.standing.ofRun && !provider.persistent);
    List<Provider> owed = List.copyOf(borrowed);
    started();
    unpark();
    owed.stream()
        .filter(this::claim)
        .forEach(provider -> add(List.of(provider), provider.standing.ofRun));
  }

  private void drop(Predicate<Provider> which) {
    pending.toList().stream().filter(which).toList().forEach(this::remove);
  }

  private void note(Provider provider, boolean ofRun) {
    provider.standing.ofRun = ofRun;
    provider.standing.parkedIn = 0;
    if (provider.persistent && persistent.add(provider) && starting && ofRun) {
      tentative.add(provider);
      for (Provider old :
          Objects.requireNonNullElse(inherited.remove(provider.toString()), List.<Provider>of())) {
        remove(old);
        borrowed.add(old);
      }
    }
  }

  private void activate(Provider provider) {
    provider.standing.active = true;
    if (pending.remove(provider) && starting && !provider.standing.ofRun) {
      borrowed.add(provider);
    }
  }

  private boolean isAtHand(Provider needed) {
    return pending.contains(needed)
        ? !needed.standing.active && !isParked(needed)
        : hasEntity(needed);
  }

  private boolean isParked(Provider provider) {
    return provider.standing.parkedIn == parking;
  }

  private void unpark() {
    parking++;
    awaited.clear();
  }

  private boolean hasEntity(Provider provider) {
    return equals(provider.standing.owner) && !provider.entity.equals(Entity.NONE);
  }

  private boolean claim(Provider provider) {
    return equals(provider.standing.owner)
        || Standing.OWNER.compareAndSet(provider.standing, null, this);
  }

  private void letGo(Provider provider) {
    if (equals(provider.standing.owner)
        && !provider.standing.active
        && !pending.contains(provider)
        && !(provider.persistent && persistent.contains(provider))) {
      provider.standing.owner = null;
    }
  }
}
