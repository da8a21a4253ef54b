package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Forest;
import dev.furrow.bench.model.Task;

/** Passes transforms down trees whose entities were created depth first. */
public class Hierarchy extends TaskOperation {
  @Override
  Task newTask() {
    return library.hierarchy(Forest.depthFirst(size));
  }
}
