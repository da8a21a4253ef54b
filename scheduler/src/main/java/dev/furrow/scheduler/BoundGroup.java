package dev.furrow.scheduler;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Group;
import dev.furrow.query.Binder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A group in one world. */
final class BoundGroup extends Member {
  final Group definition;

  /** Null unless it takes fixed steps. */
  final @Nullable FixedClock clock;

  /** Whether it only holds a place in the order, since others name it. */
  boolean standsIn;

  /** In the order scheduled. */
  private final List<BoundSystem> systems = new ArrayList<>();

  private @Nullable List<BoundSystem> ordered;
  private @Nullable List<Section> sections;

  BoundGroup(Group definition, @Nullable FixedClock clock, Binder binder) {
    super(definition.name(), INTERNALS.placementOf(definition), binder);
    this.definition = definition;
    this.clock = clock;
  }

  @Override
  boolean answersTo(Object reference) {
    return reference instanceof Group group && group.name().equals(name);
  }

  @Override
  long lastNanos() {
    return systems.stream().mapToLong(BoundSystem::lastNanos).sum();
  }

  boolean isStartup() {
    return name.equals(Group.STARTUP.name());
  }

  boolean isEmpty() {
    return systems.isEmpty();
  }

  /** Adds a system, or throws if it would close a cycle. */
  void add(BoundSystem system) {
    ordered =
        Ordering.mayCloseCycle(system, systems)
            ? Ordering.sort(Stream.concat(systems.stream(), Stream.of(system)).toList(), "Systems")
            : null;
    systems.add(system);
    sections = null;
  }

  void remove(BoundSystem system) {
    systems.remove(system);
    ordered = null;
    sections = null;
  }

  List<BoundSystem> inOrder() {
    if (ordered == null) {
      ordered = Ordering.sort(systems, "Systems");
    }
    return ordered;
  }

  List<Section> sections() {
    if (sections == null) {
      List<BoundSystem> unspent = new ArrayList<>(inOrder());
      unspent.removeIf(system -> system.spent);
      sections = Section.cut(unspent);
    }
    return sections;
  }

  /**
   * Retires the start-up systems that have run. A sync point stays for as long as any other does.
   *
   * @param applied false after a failure, when those whose commands were dropped must run again
   */
  void spend(boolean applied) {
    boolean anyLeft = false;
    for (BoundSystem system : systems) {
      system.runs = applied || system.spent || !system.body.takesCommands() ? system.runs : 0;
      anyLeft |= system.runs == 0 && !system.isSyncPoint();
    }
    for (BoundSystem system : systems) {
      if (system.runs > 0 && !system.spent && !(system.isSyncPoint() && anyLeft)) {
        var _ = setSpent(system, true);
      }
    }
  }

  /** Returns whether that was a change. */
  boolean setSpent(BoundSystem system, boolean spent) {
    if (spent == system.spent) {
      return false;
    }
    system.spent = spent;
    if (spent) {
      system.body.stop();
    } else {
      system.body.restart();
    }
    sections = null;
    return true;
  }
}
