package dev.furrow.scheduler;

import dev.furrow.scheduler.Strand.Visit;
import dev.furrow.storage.Descent;
import dev.furrow.storage.Table;
import dev.furrow.storage.TableChunk;
import dev.furrow.storage.Tables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stage, cut into pieces that can run in any order on any thread. A system's pieces are numbered
 * in storage order. They cover the chunks' capacity, so they last until the chunks change.
 *
 * <p>For a system that visits parents first, ranges are of a {@link Descent}'s entries, and the
 * pieces come in waves, each of which must end before the next begins.
 */
final class Tasks {
  /** A range of one chunk's rows for some systems, or with no chunk, a system that runs once. */
  static final class Task {
    int[] systems = {};
    @Nullable TableChunk chunk;
    int from;
    int to;

    /** Whether the range may pass the chunk's last row. */
    boolean coversCapacity;

    int wave;

    /** Another range, which the same thread must run next. */
    @Nullable Task then;

    long weight() {
      long rows = 0;
      for (Task part = this; part != null; part = part.then) {
        rows += (long) (part.to - part.from) * part.systems.length;
      }
      return rows;
    }
  }

  private final List<Strand> strands;
  private final @Nullable Descent descent;
  private final List<Task> tasks = new ArrayList<>();
  private int size;
  private long weight;
  private long version = -1;
  private long descentVersion;
  private int slice;

  Tasks(List<Strand> strands, @Nullable Descent descent) {
    this.strands = strands;
    this.descent = descent;
  }

  boolean hasWaves() {
    return descent != null;
  }

  int strands() {
    return strands.size();
  }

  int size() {
    return size;
  }

  /** Returns the rows that all the systems can visit, added up. */
  long weight() {
    return weight;
  }

  Task get(int index) {
    return tasks.get(index);
  }

  /**
   * @param slice the most rows in a task, a power of two from 64 up, so that tasks share no word of
   *     bits
   */
  Tasks upToDate(Tables tables, int slice) {
    long order = descent == null ? 0 : descent.refresh();
    if (version != tables.chunkVersion() || this.slice != slice || descentVersion != order) {
      this.descentVersion = order;
      this.version = tables.chunkVersion();
      this.slice = slice;
      size = 0;
      weight = 0;
      for (Strand strand : strands) {
        strand.visits().forEach(this::list);
      }
      if (descent != null) {
        listChildren(descent);
      }
      tasks.subList(size, tasks.size()).clear();
    }
    return this;
  }

  private void list(Visit visit) {
    Table table = visit.table;
    if (table == null) {
      add(visit, null, 0, 1);
      return;
    }
    if (descent != null && !descent.holdsRoots(table)) {
      return;
    }
    for (int position = 0; position < table.chunkCount(); position++) {
      TableChunk chunk = table.chunk(position);
      int step = visit.needsWholeChunks ? chunk.capacity() : Math.min(slice, chunk.capacity());
      for (int from = 0; from < chunk.capacity(); from += step) {
        add(visit, chunk, from, from + step);
      }
    }
  }

  private void listChildren(Descent descent) {
    Map<Table, Visit> visits = new HashMap<>();
    strands.getFirst().visits().forEach(visit -> visits.put(visit.table, visit));
    Task last = null;
    int stretch = -1;
    for (Descent.Batch batch : descent.batches()) {
      Visit visit = visits.get(batch.chunk().table());
      if (visit != null) {
        Task task = add(visit, batch.chunk(), batch.from(), batch.to());
        task.coversCapacity = false;
        task.wave = batch.wave();
        if (last != null && last.wave == task.wave && stretch == batch.stretch()) {
          last.then = task;
          tasks.set(--size, new Task());
        }
        last = task;
        stretch = batch.stretch();
      }
    }
  }

  private Task add(Visit visit, @Nullable TableChunk chunk, int from, int to) {
    if (size == tasks.size()) {
      tasks.add(new Task());
    }
    Task task = tasks.get(size++);
    task.systems = visit.systems;
    task.chunk = chunk;
    task.from = from;
    task.to = to;
    task.coversCapacity = chunk != null;
    task.wave = 0;
    task.then = null;
    weight += task.weight();
    return task;
  }
}
