package dev.furrow.examples.agents;

import dev.furrow.World;
import dev.furrow.examples.Report;
import dev.furrow.examples.Run;
import dev.furrow.spatial.Field;

/** Runs each of the models as an example. */
public final class Runs {
  private static final int BIRDS = 1_000_000;

  /** A bird's components, and the space's sorted copies of them. */
  private static final int BYTES_A_BIRD = 200;

  private static final int BOIDS_TICKS = 60;

  private Runs() {}

  /** Runs {@link Flocking}. */
  public static Report flocking(Run run) {
    try (World world = run.newWorld()) {
      Flocking.setUp(world, run.size());
      run.figures(Sweeps.Order::of);
      run.tick(world, Flocking.STEPS, 1);
      run.result("alignment", Flocking.alignment(world));
      run.draw(world, _ -> SkyCamera.photograph(world, world.resource(Flocking.Sky.class).side()));
      return run.report(world);
    }
  }

  /** Runs {@link Schelling}. */
  public static Report schelling(Run run) {
    try (World world = run.newWorld()) {
      Schelling.setUp(world, run.size());
      run.figures(Sweeps.Contentment::of);
      run.tick(world, Schelling.STEPS, 1);
      run.result("shareContent", Schelling.shareContent(world));
      run.draw(world, TownCamera::photograph);
      return run.report(world);
    }
  }

  /** Runs {@link WolfSheep}. */
  public static Report wolfSheep(Run run) {
    try (World world = run.newWorld()) {
      Field<?> grass = WolfSheep.setUp(world, run.size());
      run.figures(_ -> Census.of(world, grass));
      run.tick(world, WolfSheep.STEPS, 1);
      Census census = Census.of(world, grass);
      run.result("sheep", census.sheep());
      run.result("wolves", census.wolves());
      run.result("grass", census.grass());
      run.draw(world, _ -> MeadowCamera.photograph(world, grass));
      return run.report(world);
    }
  }

  /** Runs {@link Boids}. */
  public static Report boids(Run run) {
    try (World world = run.newWorld()) {
      int birds = run.firstEntities(BIRDS, BYTES_A_BIRD);
      Boids.setUp(world, birds);
      run.figures(_ -> birds == 0 ? new Sweeps.Order(0) : Sweeps.Order.of(world));
      run.tick(world, BOIDS_TICKS, 1);
      run.result("alignment", birds == 0 ? 0.0 : Flocking.alignment(world));
      run.draw(world, _ -> SkyCamera.photograph(world, Boids.side(birds)));
      return run.report(world);
    }
  }
}
