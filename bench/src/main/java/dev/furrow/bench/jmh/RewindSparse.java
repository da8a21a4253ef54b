package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Task;
import dev.furrow.bench.model.Touches;

/** Does what {@link Rewind} does, with one chunk in a hundred written. */
public class RewindSparse extends TaskOperation {
  @Override
  Task newTask() {
    return library.rewind(Touches.oneChunkInAHundred(size));
  }
}
