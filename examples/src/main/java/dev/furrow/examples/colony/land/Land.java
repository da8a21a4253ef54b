package dev.furrow.examples.colony.land;

import dev.furrow.Rng;
import dev.furrow.app.Feature;

/** Makes the {@link Terrain}. It is the last feature, so one that needs that sooner must wait. */
public final class Land extends Feature {
  @Override
  protected void initialize() throws Exception {
    // A task must not touch the world, so it gets a stream of its own.
    Rng rng = world().rng().fork("terrain");
    Terrain terrain = await(lifetime().compute("terrain", () -> Terrain.rolling(rng)));
    world().setResource(terrain);
  }
}
