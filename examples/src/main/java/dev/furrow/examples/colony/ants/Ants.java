package dev.furrow.examples.colony.ants;

import dev.furrow.app.Feature;

/** Fills the scene's nests with ants, and keeps them busy. */
public final class Ants extends Feature {
  /** The app's configuration: how many ants the nests share. */
  public record Population(int ants) {}

  /** Makes the feature and its subsystems. {@link Walking} needs no mention. */
  public Ants() {
    Dispatcher dispatcher = new Dispatcher();
    addChild(new Nursery(dispatcher));
    addChild(dispatcher);
  }
}
