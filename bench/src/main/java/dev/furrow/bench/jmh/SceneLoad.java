package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Task;

/** Loads a scene file and unloads it. Pass {@code -p library=FURROW,FURROW_BY_HAND}. */
public class SceneLoad extends TaskOperation {
  @Override
  Task newTask() {
    return library.sceneFile(size);
  }
}
