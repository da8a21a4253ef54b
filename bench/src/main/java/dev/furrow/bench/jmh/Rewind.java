package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Task;
import dev.furrow.bench.model.Touches;

/** Captures and restores, with every chunk written. Pass {@code -p library=FURROW,SEGMENT_COPY}. */
public class Rewind extends TaskOperation {
  @Override
  Task newTask() {
    return library.rewind(Touches.allChunks(size));
  }
}
