package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Task;

/** Starts and stops fifty features. Pass {@code -p library=FURROW,FURROW_BY_HAND -p size=50}. */
public class AppStart extends TaskOperation {
  @Override
  Task newTask() {
    return library.program();
  }
}
