package dev.furrow.lab;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Function;

/**
 * A file's rows, held as columns until all are known to be right. They are taken once, in order.
 */
final class LoadedRows {
  private static final int FIRST_ROWS = 64;
  private static final int MOST = 1 << 30;

  @SuppressWarnings("ArrayRecordComponent") // Parts are not compared.
  private record Part(Batch batch, long[] lines) {}

  private final String file;
  private final Shape shape;
  private final Deque<Part> parts = new ArrayDeque<>();
  private Part last;
  private int size;
  private int taken;

  LoadedRows(String file, Shape shape) {
    this.file = file;
    this.shape = shape;
    this.last = grow(FIRST_ROWS);
  }

  int size() {
    return size;
  }

  /** Returns a batch with room for a row. */
  Batch begin() {
    if (last.batch.isFull()) {
      if (size >= MOST) {
        throw new TableException(file + " has more rows than a world can hold. Split it.");
      }
      last = grow(Math.min(size, Batch.MOST_ROWS));
    }
    return last.batch;
  }

  void end(long line) {
    last.lines[last.batch.size++] = line;
    size++;
  }

  /** Builds the next row's record, and passes it through the user's function. */
  <R, T> T next(Class<R> type, Function<? super R, ? extends T> function) {
    Part part = parts.getFirst();
    int row = taken++;
    if (taken == part.batch.size) {
      parts.removeFirst();
      taken = 0;
    }
    try {
      return requireNonNull(
          function.apply(type.cast(shape.build(part.batch.columns, row))),
          "The function returned null. Return the entity's components.");
    } catch (RuntimeException e) {
      throw new TableException(
          "%s, line %d: %s"
              .formatted(file, part.lines[row], Objects.toString(e.getMessage(), e.toString())),
          e);
    }
  }

  private Part grow(int rows) {
    parts.addLast(new Part(new Batch(shape.fields, rows), new long[rows]));
    return parts.getLast();
  }
}
