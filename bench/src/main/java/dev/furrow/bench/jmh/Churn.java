package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Scene;

/** Adds velocity to position, while a hundredth of the entities die and as many are born. */
public class Churn extends SceneOperation {
  public Churn() {
    super(Scene.CHURN);
  }
}
