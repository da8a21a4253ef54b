package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Cast;
import dev.furrow.bench.model.Task;

/** Runs the same three logics on every entity. Pass {@code -p library=FURROW,OBJECTS}. */
public class Logic extends TaskOperation {
  @Override
  Task newTask() {
    return library.logics(Cast.ALIKE, size);
  }
}
