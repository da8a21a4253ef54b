package dev.furrow.lab;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some rows of a table, by column. It is for one thread at a time. */
final class Batch {
  static final int MOST_ROWS = 8192;

  final Cells[] columns;
  final int capacity;
  int size;

  Batch(List<Field> fields, int capacity) {
    this.capacity = capacity;
    this.columns = fields.stream().map(field -> new Cells(field, capacity)).toArray(Cells[]::new);
  }

  /** Takes a value for each column. */
  void add(List<? extends @Nullable Object> values) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].absent.clear(size); // In case an object's toString() threw in the last call.
      columns[i].set(size, values.get(i));
    }
    size++;
  }

  boolean isFull() {
    return size == capacity;
  }

  void clear() {
    size = 0;
    for (Cells column : columns) {
      column.absent.clear();
    }
  }
}
