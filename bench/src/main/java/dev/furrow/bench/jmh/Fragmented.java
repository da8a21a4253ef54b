package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Scene;

/** Adds velocity to position, over 64 archetypes. */
public class Fragmented extends SceneOperation {
  public Fragmented() {
    super(Scene.FRAGMENTED);
  }
}
