package dev.furrow.scheduler;

import dev.furrow.query.Body;
import dev.furrow.query.ChunksBody;
import dev.furrow.storage.Table;
import dev.furrow.storage.Tables;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Some of a stage's systems, which run on each chunk one after another. */
final class Strand {
  /** The systems that match one table, or with no table, one that runs once. */
  static final class Visit {
    final @Nullable Table table;

    /** Positions in the stage, ascending. */
    final int[] systems;

    final boolean needsWholeChunks;

    private Visit(@Nullable Table table, BitSet systems, List<BoundSystem> stage) {
      this.table = table;
      this.systems = systems.stream().toArray();
      this.needsWholeChunks =
          systems.stream().anyMatch(s -> stage.get(s).body() instanceof ChunksBody);
    }
  }

  private final List<BoundSystem> stage;
  private final BitSet members;
  private final List<Visit> visits = new ArrayList<>();
  private int tablesSeen = -1;

  Strand(List<BoundSystem> stage, BitSet members) {
    this.stage = stage;
    this.members = members;
  }

  /** Returns what there is to do, with the tables in storage order. */
  List<Visit> visits(Tables tables) {
    if (tablesSeen != tables.size()) {
      tablesSeen = tables.size();
      match();
    }
    return visits;
  }

  private void match() {
    visits.clear();
    Map<Table, BitSet> matches = new TreeMap<>();
    for (int system : members.stream().toArray()) {
      if (stage.get(system).body() instanceof Body.PerChunk body) {
        for (Table table : body.query().tables()) {
          matches.computeIfAbsent(table, _ -> new BitSet()).set(system);
        }
      } else {
        BitSet alone = new BitSet();
        alone.set(system);
        visits.add(new Visit(null, alone, stage));
      }
    }
    matches.forEach((table, systems) -> visits.add(new Visit(table, systems, stage)));
  }
}
