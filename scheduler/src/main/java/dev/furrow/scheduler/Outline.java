package dev.furrow.scheduler;

import dev.furrow.spi.view.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Works out the schedule as people are shown it. */
final class Outline {
  private final List<Plan.Stage> stages = new ArrayList<>();
  private final List<Plan.Wait> waits = new ArrayList<>();
  private final Map<BoundSystem, Integer> numbers = new HashMap<>();

  private Outline() {}

  static Plan of(List<BoundGroup> groups, int toggles, String notes) {
    Outline outline = new Outline();
    for (BoundGroup group : groups) {
      List<Integer> last = List.of();
      for (Section section : group.sections()) {
        last = outline.addStages(Ways.of(group), section, section.fused(toggles), last);
        outline.addWaits(section.systems);
      }
    }
    return new Plan(outline.stages, outline.waits, notes);
  }

  /** Returns the numbers of the stages that none of the others waits for. */
  private List<Integer> addStages(
      Plan.Section group, Section section, List<Stage> plan, List<Integer> before) {
    int first = stages.size() + 1;
    List<List<Integer>> after =
        Stream.<List<Integer>>generate(ArrayList::new).limit(plan.size()).toList();
    List<Integer> last = new ArrayList<>();
    for (int i = 0; i < plan.size(); i++) {
      for (int successor : plan.get(i).successors()) {
        after.get(successor).add(first + i);
      }
      if (plan.get(i).successors().length == 0) {
        last.add(first + i);
      }
      List<BoundSystem> members =
          Arrays.stream(plan.get(i).members).mapToObj(section.systems::get).toList();
      members.forEach(system -> numbers.put(system, numbers.size() + 1));
      boolean barrier = after.get(i).isEmpty();
      stages.add(
          new Plan.Stage(
              first + i,
              group,
              members.getFirst().trust != BoundSystem.Trust.NONE,
              barrier ? before : after.get(i),
              barrier,
              members.stream().map(system -> Ways.of(system, numberOf(system))).toList()));
    }
    return last;
  }

  private void addWaits(List<BoundSystem> systems) {
    // For each system, those that it follows, and those that it waits for whole, directly or not.
    List<BitSet> follows = new ArrayList<>();
    List<BitSet> awaits = new ArrayList<>();
    for (int later = 0; later < systems.size(); later++) {
      BitSet followed = new BitSet();
      BitSet awaited = new BitSet();
      int at = waits.size();
      for (int earlier = later - 1; earlier >= 0; earlier--) {
        Dependency why = Dependency.of(systems.get(later), systems.get(earlier));
        if (why != null && !(why.whole() ? awaited : followed).get(earlier)) {
          waits.add(
              at,
              new Plan.Wait(
                  numberOf(systems.get(earlier)),
                  numberOf(systems.get(later)),
                  why.whole(),
                  why.subject()));
          followed.set(earlier);
          followed.or(follows.get(earlier));
          awaited.set(earlier, why.whole() || awaited.get(earlier));
          awaited.or(why.whole() ? follows.get(earlier) : awaits.get(earlier));
        }
      }
      follows.add(followed);
      awaits.add(awaited);
    }
  }

  private int numberOf(BoundSystem system) {
    return Objects.requireNonNull(numbers.get(system));
  }
}
