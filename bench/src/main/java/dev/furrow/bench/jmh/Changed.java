package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Task;

/**
 * Moves a scattered thousandth of the entities, and mirrors their positions outside the world. The
 * figure is for each entity in the world. Pass {@code -p library=FURROW,FURROW_FULL_SCAN}.
 */
public class Changed extends TaskOperation {
  @Override
  Task newTask() {
    return library.mirror(size);
  }
}
