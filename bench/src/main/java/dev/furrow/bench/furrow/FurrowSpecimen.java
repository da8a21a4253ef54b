package dev.furrow.bench.furrow;

import dev.furrow.World;
import dev.furrow.bench.model.Task;
import dev.furrow.bench.systems.Specimen;

/** One specimen in a world of its own. The JVM's flags decide whether its loop is compiled. */
public final class FurrowSpecimen implements Task {
  private final World world = World.builder().threads(1).build();
  private final int size;

  public FurrowSpecimen(Specimen specimen, int size) {
    this.size = size;
    specimen.populate().accept(world, size);
    world.schedule(specimen.system());
  }

  @Override
  public void run() {
    world.tick(1.0 / 60);
  }

  @Override
  public void warmUp() {
    WarmUp.await(world, size, this::run);
  }

  @Override
  public Long result() {
    return world.checksum();
  }

  @Override
  public void close() {
    world.close();
  }
}
