/** The engine behind {@code dev.furrow.World}. It exports nothing. */
module dev.furrow.world {
  requires dev.furrow.scheduler;

  provides dev.furrow.spi.Engine with
      dev.furrow.world.ArchetypeEngine;
}
