package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Cast;
import dev.furrow.bench.model.Task;

/**
 * Runs three logics, of which one may destroy its entity. Pass {@code -p library=FURROW,OBJECTS}.
 */
public class LogicInTurn extends TaskOperation {
  @Override
  Task newTask() {
    return library.logics(Cast.MORTAL, size);
  }
}
