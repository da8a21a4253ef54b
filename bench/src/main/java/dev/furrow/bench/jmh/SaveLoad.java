package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Task;

/** Saves to a file on the disk, and loads it. Pass {@code -p library=FURROW,KRYO}. */
public class SaveLoad extends TaskOperation {
  @Override
  Task newTask() {
    return library.saveLoad(size);
  }
}
