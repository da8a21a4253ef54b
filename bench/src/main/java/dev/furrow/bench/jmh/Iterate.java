package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Scene;

/** Adds velocity to position. */
public class Iterate extends SceneOperation {
  public Iterate() {
    super(Scene.ITERATE);
  }
}
