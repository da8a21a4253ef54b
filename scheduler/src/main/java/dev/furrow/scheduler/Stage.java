package dev.furrow.scheduler;

import dev.furrow.scheduler.BoundSystem.Trust;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive systems with no barrier between them, or one that is serial or visits parents first.
 *
 * <p>Proven systems never share a stage with vouched ones: they may read what those write outside
 * the world, and must see all of it.
 */
final class Stage {
  final List<BoundSystem> systems;
  final Trust trust;
  final Cost cost = new Cost();
  final StageRun run;

  /** All the systems as one strand, so that each chunk comes into the cache once. */
  final Tasks fused;

  boolean seenOutsideInitialiser;
  private @Nullable Tasks independent;

  Stage(List<BoundSystem> systems) {
    this.systems = List.copyOf(systems);
    this.trust = systems.getFirst().trust();

    BitSet all = new BitSet();
    all.set(0, systems.size());
    this.fused = new Tasks(List.of(new Strand(this.systems, all)), systems.getFirst().descent());
    this.run = new StageRun(systems, fused);
  }

  static List<Stage> plan(List<BoundSystem> schedule) {
    List<Stage> stages = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= schedule.size(); end++) {
      if (end == schedule.size()
          || schedule.subList(start, end).stream().anyMatch(schedule.get(end)::waitsFor)) {
        stages.add(new Stage(schedule.subList(start, end)));
        start = end;
      }
    }
    return stages;
  }

  /** Returns a strand for each connected part of the conflict graph; they can run side by side. */
  Tasks independent() {
    if (independent == null) {
      List<Strand> strands = new ArrayList<>();
      BitSet placed = new BitSet();
      for (int first = 0; first < systems.size(); first = placed.nextClearBit(first)) {
        BitSet part = connectedTo(first);
        placed.or(part);
        strands.add(new Strand(systems, part));
      }
      independent = new Tasks(strands, null);
    }
    return independent;
  }

  private BitSet connectedTo(int first) {
    BitSet part = new BitSet();
    BitSet unexplored = new BitSet();
    unexplored.set(first);
    for (int system = first; system >= 0; system = unexplored.nextSetBit(0)) {
      part.set(system);
      unexplored.clear(system);
      for (int other = first; other < systems.size(); other++) {
        if (!part.get(other) && systems.get(system).conflictsWith(systems.get(other))) {
          unexplored.set(other);
        }
      }
    }
    return part;
  }
}
