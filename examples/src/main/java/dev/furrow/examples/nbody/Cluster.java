package dev.furrow.examples.nbody;

import dev.furrow.Rng;
import dev.furrow.Vec3d;
import dev.furrow.World;
import dev.furrow.examples.nbody.Nbody.Body;
import dev.furrow.examples.nbody.Nbody.Softening;

/** A Gaussian cloud of equal stars, from the world's seed. Its mass and its deviation are 1. */
final class Cluster {
  private static final double SOFTENING = 0.1;

  /**
   * The deviation of each velocity coordinate at which the cloud neither falls in nor flies apart.
   * Its potential energy is −1 / 2√π, and the virial theorem asks for half as much of motion.
   */
  private static final double SPEED = Math.sqrt(1 / (6 * Math.sqrt(Math.PI)));

  private Cluster() {}

  static void spawn(World world, int count) {
    Rng rng = Rng.of(world.seed());
    world.spawn(count, _ -> new Body(gaussian(rng), gaussian(rng).times(SPEED), 1.0 / count));
    world.setResource(new Softening(SOFTENING));
  }

  private static Vec3d gaussian(Rng rng) {
    return new Vec3d(rng.nextGaussian(), rng.nextGaussian(), rng.nextGaussian());
  }
}
