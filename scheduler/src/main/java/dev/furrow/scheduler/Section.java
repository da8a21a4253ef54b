package dev.furrow.scheduler;

import dev.furrow.scheduler.BoundSystem.Trust;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive systems between two points that every thread must reach: one serial system, or many
 * that wait only for those that they depend on.
 *
 * <p>Proven systems never share a section with vouched ones: they may read what those write outside
 * the world, and must see all of it.
 */
final class Section {
  final List<BoundSystem> systems;
  final Trust trust;
  final SectionRun run;
  boolean seenOutsideInitialiser;

  private @Nullable List<Stage> fused;
  private @Nullable List<Stage> apart;
  private int plannedForToggles;

  Section(List<BoundSystem> systems) {
    this.systems = List.copyOf(systems);
    this.trust = systems.getFirst().trust;
    this.run = new SectionRun(this.systems);
  }

  static List<Section> cut(List<BoundSystem> inOrder) {
    List<Section> sections = new ArrayList<>();
    for (int start = 0, end = 1; end <= inOrder.size(); end++) {
      BoundSystem next = end < inOrder.size() ? inOrder.get(end) : null;
      if (next == null
          || next.trust == Trust.NONE
          || next.trust != inOrder.get(start).trust
          || next.asksAlone) {
        sections.add(new Section(inOrder.subList(start, end)));
        start = end;
      }
    }
    return sections;
  }

  /** Returns a section for each system. */
  static List<Section> singly(List<Section> sections) {
    return sections.stream()
        .flatMap(section -> section.systems.stream())
        .map(system -> new Section(List.of(system)))
        .toList();
  }

  /** Returns as few stages as can be, so that each chunk comes into the cache seldom. */
  List<Stage> fused(int toggles) {
    catchUp(toggles);
    if (fused == null) {
      fused = Planner.plan(this, true);
    }
    return fused;
  }

  /** Returns a stage for each system, for when chunks are too few to keep the threads busy. */
  List<Stage> apart(int toggles) {
    catchUp(toggles);
    if (apart == null) {
      apart = Planner.plan(this, false);
    }
    return apart;
  }

  /** Once a type has been disabled, more tables match, and systems that were apart may meet. */
  private void catchUp(int toggles) {
    if (plannedForToggles != toggles) {
      plannedForToggles = toggles;
      fused = null;
      apart = null;
    }
  }
}
