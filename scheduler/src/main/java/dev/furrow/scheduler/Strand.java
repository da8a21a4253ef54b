package dev.furrow.scheduler;

import dev.furrow.query.ChunksBody;
import dev.furrow.query.OnceBody;
import dev.furrow.query.PerChunkBody;
import dev.furrow.storage.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
      this.systems = positions(systems);
      boolean seesChunks = false;
      for (int system : this.systems) {
        seesChunks |= stage.get(system).body() instanceof ChunksBody;
      }
      this.needsWholeChunks = seesChunks;
    }
  }

  private static final Comparator<Visit> IN_STORAGE_ORDER =
      (a, b) ->
          a.table == null || b.table == null
              ? Boolean.compare(a.table != null, b.table != null)
              : a.table.compareTo(b.table);

  private final List<BoundSystem> stage;
  private final int[] members;
  private final List<Visit> visits = new ArrayList<>();

  /** How many of its query's tables each system has met. */
  private final int[] tablesMet;

  Strand(List<BoundSystem> stage, BitSet members) {
    this.stage = stage;
    this.members = positions(members);
    this.tablesMet = new int[this.members.length];
    for (int system : this.members) {
      if (stage.get(system).body() instanceof OnceBody) {
        BitSet alone = new BitSet();
        alone.set(system);
        visits.add(new Visit(null, alone, stage));
      }
    }
  }

  /** Not a stream: every run() comes here, and the JIT takes seconds over so many inlined ones. */
  private static int[] positions(BitSet set) {
    int[] positions = new int[set.cardinality()];
    for (int i = 0, bit = set.nextSetBit(0); bit >= 0; bit = set.nextSetBit(bit + 1)) {
      positions[i++] = bit;
    }
    return positions;
  }

  /** Returns what there is to do, with the tables in storage order. */
  List<Visit> visits() {
    Map<Table, BitSet> added = new HashMap<>();
    for (int i = 0; i < members.length; i++) {
      if (stage.get(members[i]).body() instanceof PerChunkBody body) {
        List<Table> tables = body.matches().tables();
        for (; tablesMet[i] < tables.size(); tablesMet[i]++) {
          added.computeIfAbsent(tables.get(tablesMet[i]), _ -> new BitSet()).set(members[i]);
        }
      }
    }
    if (!added.isEmpty()) {
      added.forEach((table, systems) -> visits.add(new Visit(table, systems, stage)));
      visits.sort(IN_STORAGE_ORDER);
    }
    return visits;
  }
}
