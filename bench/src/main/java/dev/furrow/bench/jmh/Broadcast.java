package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Task;

/** Gives one message to every node of a tree. Pass {@code -p library=FURROW,OBJECTS}. */
public class Broadcast extends TaskOperation {
  @Override
  Task newTask() {
    return library.broadcast(size);
  }
}
