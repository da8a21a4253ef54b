package dev.furrow.scheduler;

import dev.furrow.scheduler.Strand.Visit;
import dev.furrow.storage.Table;
import dev.furrow.storage.TableChunk;
import dev.furrow.storage.Tables;
import java.util.ArrayList;
import java.util.List;

/**
 * One run of a stage, cut into pieces that can run in any order on any thread. A system's pieces
 * are numbered in storage order. The objects are reused from run to run.
 */
final class Tasks {
  /** A range of one chunk's rows for the systems of a visit. */
  static final class Task {
    Visit visit;
    int chunk;
    int from;
    int to;

    Task(Visit visit) {
      this.visit = visit;
    }
  }

  private final List<Task> tasks = new ArrayList<>();
  private int size;
  private long rows;

  int size() {
    return size;
  }

  /** Returns the rows that all the systems visit, added up. */
  long rows() {
    return rows;
  }

  Task get(int index) {
    return tasks.get(index);
  }

  /**
   * @param slice the most rows in a task, a multiple of {@link TableChunk#ROW_MULTIPLE}
   */
  void list(List<Strand> strands, Tables tables, int slice) {
    size = 0;
    rows = 0;
    for (int s = 0; s < strands.size(); s++) {
      List<Visit> visits = strands.get(s).visits(tables);
      for (int v = 0; v < visits.size(); v++) {
        list(visits.get(v), slice);
      }
    }
  }

  private void list(Visit visit, int slice) {
    Table table = visit.table;
    if (table == null) {
      add(visit, 0, 0, 1);
      return;
    }
    int step = visit.needsWholeChunks ? TableChunk.MAX_ROWS : slice;
    for (int chunk = 0; chunk < table.chunkCount(); chunk++) {
      int count = table.chunk(chunk).count();
      for (int from = 0; from < count; from += step) {
        add(visit, chunk, from, Math.min(from + step, count));
      }
    }
  }

  private void add(Visit visit, int chunk, int from, int to) {
    if (size == tasks.size()) {
      tasks.add(new Task(visit));
    }
    Task task = tasks.get(size++);
    if (task.visit != visit) {
      // Storing a reference costs a collector barrier, and it is nearly always the same one.
      task.visit = visit;
    }
    task.chunk = chunk;
    task.from = from;
    task.to = to;
    rows += (long) (to - from) * visit.systems.length;
  }
}
