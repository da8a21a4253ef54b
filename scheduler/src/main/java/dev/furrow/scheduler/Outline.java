package dev.furrow.scheduler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** The schedule as people are shown it: its stages, and the dependencies that no others imply. */
record Outline(List<Box> stages, List<Edge> edges) {
  /**
   * A stage.
   *
   * @param after the numbers of the stages in its group that it waits for
   * @param barrier whether those are all that came before, whatever they use
   */
  record Box(
      int number,
      BoundGroup group,
      List<BoundSystem> systems,
      List<Integer> after,
      boolean barrier) {}

  record Edge(BoundSystem earlier, BoundSystem later, Dependency why) {}

  static Outline of(List<BoundGroup> groups, int toggles) {
    Outline outline = new Outline(new ArrayList<>(), new ArrayList<>());
    for (BoundGroup group : groups) {
      List<Integer> last = List.of();
      for (Section section : group.sections()) {
        last = outline.addStages(group, section, section.fused(toggles), last);
        outline.addEdges(section.systems);
      }
    }
    return outline;
  }

  /** Returns the numbers of the stages that none of the others waits for. */
  private List<Integer> addStages(
      BoundGroup group, Section section, List<Stage> plan, List<Integer> before) {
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
      boolean barrier = after.get(i).isEmpty();
      stages.add(new Box(first + i, group, members, barrier ? before : after.get(i), barrier));
    }
    return last;
  }

  private void addEdges(List<BoundSystem> systems) {
    // For each system, those that it follows, and those that it waits for whole, directly or not.
    List<BitSet> follows = new ArrayList<>();
    List<BitSet> awaits = new ArrayList<>();
    for (int later = 0; later < systems.size(); later++) {
      BitSet followed = new BitSet();
      BitSet awaited = new BitSet();
      int at = edges.size();
      for (int earlier = later - 1; earlier >= 0; earlier--) {
        Dependency why = Dependency.of(systems.get(later), systems.get(earlier));
        if (why != null && !(why.whole() ? awaited : followed).get(earlier)) {
          edges.add(at, new Edge(systems.get(earlier), systems.get(later), why));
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
}
