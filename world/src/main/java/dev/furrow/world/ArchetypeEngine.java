package dev.furrow.world;

import dev.furrow.World;
import dev.furrow.spi.Engine;

/** The service that {@code World.create()} finds. */
public final class ArchetypeEngine implements Engine {
  @Override
  public World create(Settings settings) {
    return new ArchetypeWorld(settings);
  }
}
