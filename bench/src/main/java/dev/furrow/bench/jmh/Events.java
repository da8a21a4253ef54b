package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Task;

/** Sends events, and reads them all. Pass {@code -p library=FURROW,ARRAY_DEQUE}. */
public class Events extends TaskOperation {
  @Override
  Task newTask() {
    return library.events(size);
  }
}
