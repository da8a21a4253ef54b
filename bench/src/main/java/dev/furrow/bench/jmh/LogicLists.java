package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Cast;
import dev.furrow.bench.model.Task;

/** Runs 200 different lists of three logics. Pass {@code -p library=FURROW,OBJECTS}. */
public class LogicLists extends TaskOperation {
  @Override
  Task newTask() {
    return library.logics(Cast.VARIED, size);
  }
}
