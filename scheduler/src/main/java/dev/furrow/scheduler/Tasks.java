package dev.furrow.scheduler;

import dev.furrow.scheduler.Strand.Visit;
import dev.furrow.storage.Table;
import dev.furrow.storage.TableChunk;
import dev.furrow.storage.Tables;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stage, cut into pieces that can run in any order on any thread. A system's pieces are numbered
 * in storage order. They cover the chunks' capacity, so they last until the chunks change.
 */
final class Tasks {
  /** A range of one chunk's rows for some systems, or with no chunk, a system that runs once. */
  static final class Task {
    int[] systems = {};
    @Nullable TableChunk chunk;
    int from;
    int to;

    long weight() {
      return (long) (to - from) * systems.length;
    }
  }

  private final List<Strand> strands;
  private final List<Task> tasks = new ArrayList<>();
  private int size;
  private long weight;
  private long version = -1;
  private int slice;

  Tasks(List<Strand> strands) {
    this.strands = strands;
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
   * @param slice the most rows in a task, a power of two from {@link TableChunk#ROW_MULTIPLE} up
   */
  Tasks upToDate(Tables tables, int slice) {
    if (version != tables.chunkVersion() || this.slice != slice) {
      this.version = tables.chunkVersion();
      this.slice = slice;
      size = 0;
      weight = 0;
      for (Strand strand : strands) {
        strand.visits().forEach(this::list);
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
    for (int position = 0; position < table.chunkCount(); position++) {
      TableChunk chunk = table.chunk(position);
      int step = visit.needsWholeChunks ? chunk.capacity() : Math.min(slice, chunk.capacity());
      for (int from = 0; from < chunk.capacity(); from += step) {
        add(visit, chunk, from, from + step);
      }
    }
  }

  private void add(Visit visit, @Nullable TableChunk chunk, int from, int to) {
    if (size == tasks.size()) {
      tasks.add(new Task());
    }
    Task task = tasks.get(size++);
    task.systems = visit.systems;
    task.chunk = chunk;
    task.from = from;
    task.to = to;
    weight += task.weight();
  }
}
