package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Scene;

/** Runs a hundred small systems. The figure is for the whole tick. Pass {@code -p size=100}. */
public class ManySystems extends SceneOperation {
  public ManySystems() {
    super(Scene.MANY_SYSTEMS);
  }

  @Override
  public int entities(int size) {
    return 1;
  }
}
