package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Scene;

/** Runs six systems over four components. */
public class Frame extends SceneOperation {
  public Frame() {
    super(Scene.FRAME);
  }
}
