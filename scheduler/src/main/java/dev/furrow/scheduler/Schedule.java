package dev.furrow.scheduler;

import static dev.furrow.spi.Internals.INTERNALS;
import static java.util.Objects.requireNonNull;

import dev.furrow.Group;
import dev.furrow.SystemSpec;
import dev.furrow.query.Binder;
import dev.furrow.spi.Engine;
import dev.furrow.spi.Placement;
import dev.furrow.spi.SystemDefinition;
import dev.furrow.storage.Resources;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One world's groups and systems, and their order. Only the thread that holds the world may call
 * it.
 */
final class Schedule {
  private static final List<Group> BUILT_IN =
      List.of(Group.STARTUP, Group.FIXED_UPDATE, Group.UPDATE, Group.LATE_UPDATE, Group.CLEANUP);

  private final Binder binder;
  private final Resources resources;
  private final int maxCatchUp;

  // In the order added.
  private final Map<String, BoundGroup> groups = new LinkedHashMap<>();
  private final Map<BoundSystem, BoundGroup> systems = new LinkedHashMap<>();

  /**
   * The names and specs in a {@code before} or an {@code after} that no system has yet answered to.
   */
  private final Map<BoundSystem, List<Object>> unanswered = new LinkedHashMap<>();

  private List<BoundGroup> inOrder;
  private boolean orderChecked;

  /** See {@link dev.furrow.spi.Host#rank}. */
  int rank;

  private int arrivals;
  private long version;

  /** The world's count of removed resources when all were last seen to be there, or -1. */
  private long resourcesChecked = -1;

  Schedule(Binder binder, Resources resources, Engine.Settings settings) {
    this.binder = binder;
    this.resources = resources;
    this.maxCatchUp = settings.maxCatchUp();
    for (Group group : BUILT_IN) {
      FixedClock clock =
          group.equals(Group.FIXED_UPDATE)
              ? new FixedClock(settings.fixedStep(), maxCatchUp)
              : null;
      groups.put(group.name(), new BoundGroup(group, clock, binder));
    }
    inOrder = List.copyOf(groups.values());
  }

  List<BoundGroup> groups() {
    return inOrder;
  }

  /** Returns a group, and adds it if it is new. */
  BoundGroup group(Group definition) {
    BoundGroup known = groups.get(definition.name());
    if (known != null && !known.standsIn) {
      if (!known.definition.equals(definition)) {
        throw new IllegalArgumentException(
            "This world has a different group named %s. Use one Group value for it; for other options, make a group of your own, such as Group.named(\"Physics\").fixedStep(0.02)."
                .formatted(definition.name()));
      }
      if (known.arrival >> Integer.SIZE > rank) {
        known.arrival = arrive();
        inOrder = Ordering.sort(List.copyOf(groups.values()), "Groups");
      }
      return known;
    }
    BoundGroup group =
        new BoundGroup(
            definition,
            INTERNALS.stepOf(definition) > 0
                ? new FixedClock(INTERNALS.stepOf(definition), maxCatchUp)
                : null,
            binder);
    group.arrival = known == null ? arrive() : Math.min(known.arrival, arrive());
    Map<String, BoundGroup> more = new LinkedHashMap<>(groups);
    more.put(definition.name(), group);
    addNamedBy(definition, more);
    inOrder = Ordering.sort(List.copyOf(more.values()), "Groups");
    groups.putAll(more);
    changed();
    return group;
  }

  /** A group with no systems still orders those on either side of it. */
  private void addNamedBy(Group first, Map<String, BoundGroup> all) {
    for (Deque<Group> naming = new ArrayDeque<>(List.of(first)); !naming.isEmpty(); ) {
      Placement placement = INTERNALS.placementOf(naming.remove());
      Stream.concat(placement.before().stream(), placement.after().stream())
          .map(Group.class::cast)
          .forEach(named -> {
            if (!all.containsKey(named.name())) {
              all.put(named.name(), standIn(named));
              naming.add(named);
            }
          });
    }
  }

  private BoundGroup standIn(Group definition) {
    BoundGroup group = new BoundGroup(definition, null, binder);
    group.standsIn = true;
    BoundGroup before = groups.get(definition.name());
    group.arrival = before == null ? arrive() : before.arrival;
    return group;
  }

  private long arrive() {
    return (long) rank << Integer.SIZE | Integer.toUnsignedLong(++arrivals);
  }

  /** Adds a system at the last rank, if ranks are in use. */
  BoundSystem addLast(SystemDefinition definition) {
    int own = rank;
    rank = own == 0 ? 0 : Integer.MAX_VALUE;
    try {
      return add(definition);
    } finally {
      rank = own;
    }
  }

  BoundSystem add(SystemDefinition definition) {
    BoundSystem system = new BoundSystem(definition, binder);
    system.arrival = arrive();
    BoundGroup group = group(definition.group());
    group.add(system);
    system.body.start();
    unanswered.values().forEach(references -> references.removeIf(system::answersTo));
    List<Object> references = new ArrayList<>(system.placement.before());
    references.addAll(system.placement.after());
    references.removeIf(
        reference -> systems.keySet().stream().anyMatch(other -> other.answersTo(reference)));
    if (!references.isEmpty()) {
      unanswered.put(system, references);
    }
    systems.put(system, group);
    changed();
    return system;
  }

  /** Removes a system, or a group with its systems. Returns the systems, last added first. */
  List<BoundSystem> remove(Member member) {
    List<BoundSystem> removed = new ArrayList<>();
    systems.forEach((system, group) -> {
      if (member.equals(system) || member.equals(group)) {
        removed.add(system);
      }
    });
    for (BoundSystem system : removed) {
      requireNonNull(systems.remove(system)).remove(system);
      unanswered.remove(system);
      system.removed = true;
      system.body.stop();
    }
    if (member instanceof BoundGroup group
        && !group.removed
        && !BUILT_IN.contains(group.definition)) {
      group.removed = true;
      groups.put(group.name, standIn(group.definition));
      inOrder = Ordering.sort(List.copyOf(groups.values()), "Groups");
    }
    changed();
    return removed.reversed();
  }

  /** Returns the last system added that is an object, if there is one. */
  @Nullable BoundSystem lastObject() {
    BoundSystem last = null;
    for (BoundSystem system : systems.keySet()) {
      last = system.destroy != null ? system : last;
    }
    return last;
  }

  BoundGroup groupOf(BoundSystem system) {
    return requireNonNull(systems.get(system));
  }

  /** Returns a number that changes whenever a member may have come, gone or moved. */
  long version() {
    return version;
  }

  void changed() {
    version++;
    orderChecked = false;
    resourcesChecked = -1;
  }

  /** Throws if a {@code before} or an {@code after} cannot be met. */
  void checkOrder() {
    if (orderChecked) {
      return;
    }
    unanswered.forEach((system, references) -> {
      if (!references.isEmpty()) {
        Object missing = references.getFirst();
        throw new IllegalStateException(
            "%s asks to run before or after %s, but no other system has that name. Schedule it, or check the name."
                .formatted(
                    system.name,
                    missing instanceof SystemSpec spec
                        ? Binder.nameOf(INTERNALS.definitionOf(spec))
                        : missing));
      }
    });
    for (BoundSystem system : systems.keySet()) {
      system.placement.before().forEach(reference -> checkGroups(system, "before", reference, 1));
      system.placement.after().forEach(reference -> checkGroups(system, "after", reference, -1));
    }
    orderChecked = true;
  }

  /**
   * Throws if a system is sure to lack a resource. An earlier serial system, or a command that
   * applies in time, may yet set any.
   */
  void checkResources() {
    if (resourcesChecked == resources.removals()) {
      return;
    }
    Set<Class<?>> coming = new HashSet<>();
    boolean anyMayCome = false;
    boolean commandsWait = false;
    for (BoundGroup group : inOrder) {
      for (BoundSystem system : group.inOrder()) {
        if (group.enabled && system.enabled && !system.spent) {
          anyMayCome |= system.syncs && commandsWait;
          if (!anyMayCome && group.conditions.isEmpty() && system.conditions.isEmpty()) {
            system.body.check(coming);
          }
          anyMayCome |= system.trust == BoundSystem.Trust.NONE && !system.isSyncPoint();
          commandsWait |= system.body.takesCommands();
          coming.addAll(system.body.access().published());
        }
      }
      anyMayCome |= commandsWait;
    }
    resourcesChecked = resources.removals();
  }

  private void checkGroups(BoundSystem system, String relation, Object reference, int direction) {
    BoundGroup own = requireNonNull(systems.get(system));
    systems.forEach((other, theirs) -> {
      if (other.answersTo(reference)
          && (inOrder.indexOf(theirs) - inOrder.indexOf(own)) * direction < 0) {
        throw new IllegalStateException(
            "%s is in %s, so it cannot run %s %s, which is in %s. Put them in one group."
                .formatted(system.name, own.name, relation, other.name, theirs.name));
      }
    });
  }
}
