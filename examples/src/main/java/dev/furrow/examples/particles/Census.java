package dev.furrow.examples.particles;

import static dev.furrow.Systems.visit;

import dev.furrow.World;
import dev.furrow.examples.particles.Particles.Heat;
import dev.furrow.examples.particles.Particles.Position;
import java.util.DoubleSummaryStatistics;

/** Averages over all sparks, or zeros if there are none. */
record Census(double meanHeight, double meanHeat) {
  static Census of(World world) {
    var height = new DoubleSummaryStatistics();
    var heat = new DoubleSummaryStatistics();
    // This writes to captured objects, so Furrow runs it on one thread, in storage order.
    world.run(
        visit((Position p, Heat h) -> {
          height.accept(p.y());
          heat.accept(h.level());
        }));
    return new Census(height.getAverage(), heat.getAverage());
  }
}
