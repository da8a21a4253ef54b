package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Forest;
import dev.furrow.bench.model.Task;

/** Passes transforms down trees whose entities were created and linked in a random order. */
public class HierarchyShuffled extends TaskOperation {
  @Override
  Task newTask() {
    return library.hierarchy(Forest.shuffled(size));
  }
}
