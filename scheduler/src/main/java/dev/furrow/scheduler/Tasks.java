package dev.furrow.scheduler;

import dev.furrow.query.Body;
import dev.furrow.query.OnceBody;
import dev.furrow.query.PerChunkBody;
import dev.furrow.query.RowsBody;
import dev.furrow.query.TurnsBody;
import dev.furrow.storage.Descent;
import dev.furrow.storage.Table;
import dev.furrow.storage.TableChunk;
import dev.furrow.storage.Tables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of a {@link ChunkStage}. A system's are numbered in storage order. They cover the
 * chunks' capacity, so they last until the chunks change.
 */
final class Tasks {
  /** The systems that match one table, by their positions in the section. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Visit(int[] systems, boolean needsWholeChunks) {}

  private final BoundSystem[] section;
  private final int[] members;
  private final boolean runsOnce;
  private final @Nullable Descent descent;
  private final Map<Table, Visit> visits = new TreeMap<>();

  /** For each member, how many of its query's tables it has met, and how many rows it can visit. */
  private final int[] tablesMet;

  private final long[] weights;
  private final List<Task> tasks = new ArrayList<>();
  private int size;
  private long version = -1;
  private long descentVersion;
  private int slice;

  Tasks(BoundSystem[] section, int[] members) {
    Body first = section[members[0]].body;
    this.section = section;
    this.members = members;
    this.runsOnce = first instanceof OnceBody || first instanceof TurnsBody;
    this.descent = first instanceof RowsBody rows ? rows.descent() : null;
    this.tablesMet = new int[members.length];
    this.weights = new long[members.length];
    if (runsOnce) {
      add(members, null, 0, 1);
      weights[0] = 1;
    }
  }

  boolean hasWaves() {
    return descent != null;
  }

  int size() {
    return size;
  }

  long weight(int member) {
    return weights[member];
  }

  Task get(int index) {
    return tasks.get(index);
  }

  int endOfWave(int index) {
    int end = index + 1;
    while (end < size && tasks.get(end).wave == tasks.get(index).wave) {
      end++;
    }
    return end;
  }

  void refresh(Tables tables, int slice) {
    long order = descent == null ? 0 : descent.refresh();
    if (runsOnce
        || (version == tables.chunkVersion() && this.slice == slice && descentVersion == order)) {
      return;
    }
    this.descentVersion = order;
    this.version = tables.chunkVersion();
    this.slice = slice;
    size = 0;
    Arrays.fill(weights, 0);
    meetNewTables();
    visits.forEach(this::list);
    if (descent != null) {
      listChildren(descent);
    }
    tasks.subList(size, tasks.size()).clear();
  }

  private void meetNewTables() {
    Map<Table, BitSet> added = new HashMap<>();
    for (int i = 0; i < members.length; i++) {
      List<Table> tables = bodyAt(members[i]).matches().tables();
      for (; tablesMet[i] < tables.size(); tablesMet[i]++) {
        added.computeIfAbsent(tables.get(tablesMet[i]), _ -> new BitSet()).set(members[i]);
      }
    }
    added.forEach((table, set) -> {
      int[] systems = Planner.positions(set);
      boolean whole = false;
      for (int position : systems) {
        whole |= bodyAt(position).needsWholeChunks();
      }
      visits.put(table, new Visit(systems, whole));
    });
  }

  private PerChunkBody bodyAt(int position) {
    return (PerChunkBody) section[position].body;
  }

  private void list(Table table, Visit visit) {
    if (descent != null && !descent.holdsRoots(table)) {
      return;
    }
    long rows = 0;
    for (int position = 0; position < table.chunkCount(); position++) {
      TableChunk chunk = table.chunk(position);
      int step = visit.needsWholeChunks ? chunk.capacity() : Math.min(slice, chunk.capacity());
      for (int from = 0; from < chunk.capacity(); from += step) {
        add(visit.systems, chunk, from, from + step);
      }
      rows += chunk.capacity();
    }
    for (int position : visit.systems) {
      weights[Arrays.binarySearch(members, position)] += rows;
    }
  }

  private void listChildren(Descent descent) {
    Set<Table> matched = new HashSet<>(visits.keySet());
    Task last = null;
    int stretch = -1;
    for (Descent.Batch batch : descent.batches()) {
      if (matched.contains(batch.chunk().table())) {
        Task task = add(members, batch.chunk(), batch.from(), batch.to());
        task.coversCapacity = false;
        task.wave = batch.wave();
        weights[0] += batch.to() - batch.from();
        if (last != null && last.wave == task.wave && stretch == batch.stretch()) {
          last.then = task;
          tasks.set(--size, new Task());
        }
        last = task;
        stretch = batch.stretch();
      }
    }
  }

  private Task add(int[] systems, @Nullable TableChunk chunk, int from, int to) {
    if (size == tasks.size()) {
      tasks.add(new Task());
    }
    Task task = tasks.get(size++);
    task.systems = systems;
    task.chunk = chunk;
    task.from = from;
    task.to = to;
    task.coversCapacity = true;
    task.wave = 0;
    task.then = null;

    return task;
  }
}
