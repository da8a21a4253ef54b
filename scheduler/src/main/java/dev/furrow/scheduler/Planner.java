package dev.furrow.scheduler;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Turns a section's dependencies into a graph of stages. A system joins a stage only where that
 * makes the stage wait for nothing new.
 */
final class Planner {
  /**
   * @param before the stages that it waits for, directly or not
   */
  private record Draft(BitSet members, BitSet before, BitSet successors, boolean joinable) {}

  private final List<BoundSystem> systems;
  private final List<Draft> drafts = new ArrayList<>();
  private final int[] stageOf;

  private Planner(List<BoundSystem> systems) {
    this.systems = systems;
    this.stageOf = new int[systems.size()];
  }

  /** Returns the stages, each after those that it waits for. */
  static List<Stage> plan(Section section, boolean fuse) {
    Planner planner = new Planner(section.systems);
    for (int system = 0; system < section.systems.size(); system++) {
      planner.place(system, fuse && section.systems.get(system).goesChunkByChunk());
    }
    List<Stage> stages = new ArrayList<>();
    for (Draft draft : planner.drafts) {
      stages.add(Stage.of(section.run, positions(draft.members), positions(draft.successors)));
    }
    return stages;
  }

  /** Not a stream: every run() comes here, and the JIT takes seconds over so many inlined ones. */
  static int[] positions(BitSet set) {
    int[] positions = new int[set.cardinality()];
    for (int i = 0, bit = set.nextSetBit(0); bit >= 0; bit = set.nextSetBit(bit + 1)) {
      positions[i++] = bit;
    }
    return positions;
  }

  private void place(int system, boolean joins) {
    BitSet needed = new BitSet();
    BitSet neededWhole = new BitSet();
    for (int earlier = 0; earlier < system; earlier++) {
      Dependency dependency = Dependency.of(systems.get(system), systems.get(earlier));
      if (dependency != null) {
        (dependency.whole() ? neededWhole : needed).set(stageOf[earlier]);
      }
    }
    needed.or(neededWhole);
    BitSet before = new BitSet();
    for (int stage : positions(needed)) {
      before.or(drafts.get(stage).before);
      before.set(stage);
    }
    int stage = joins ? stageToJoin(before, neededWhole) : -1;
    stageOf[system] = stage >= 0 ? stage : newStage(needed, before, joins);
    drafts.get(stageOf[system]).members.set(system);
  }

  /** Finds a stage that waits for just what the system would, so that neither delays the other. */
  private int stageToJoin(BitSet before, BitSet neededWhole) {
    for (int stage = drafts.size() - 1; stage >= 0; stage--) {
      BitSet others = (BitSet) before.clone();
      others.clear(stage);
      if (drafts.get(stage).joinable
          && !neededWhole.get(stage)
          && others.equals(drafts.get(stage).before)) {
        return stage;
      }
    }
    return -1;
  }

  private int newStage(BitSet needed, BitSet before, boolean joinable) {
    BitSet direct = (BitSet) needed.clone();
    for (int stage : positions(needed)) {
      direct.andNot(drafts.get(stage).before);
    }
    for (int stage : positions(direct)) {
      drafts.get(stage).successors.set(drafts.size());
    }
    drafts.add(new Draft(new BitSet(), before, new BitSet(), joinable));
    return drafts.size() - 1;
  }
}
