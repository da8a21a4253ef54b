package dev.furrow.examples.colony.food;

import dev.furrow.app.Feature;
import dev.furrow.examples.colony.land.Terrain;
import java.util.concurrent.TimeoutException;

/** Brings {@link Food}, its {@link Crop}s and the {@link Pantry}, and plants one wild vine. */
public final class Harvest extends Feature {
  /** Makes the feature and its subsystem. */
  public Harvest() {
    addChild(new Pantry());
  }

  @Override
  protected void initialize() throws TimeoutException {
    // The later features are initialised meanwhile, and one of them makes this.
    Terrain terrain = await(Terrain.class);

    authoring().addAll(Vine.berries(terrain));
  }
}
