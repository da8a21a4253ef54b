package dev.furrow.examples.nbody;

import dev.furrow.Vec3d;
import dev.furrow.World;
import dev.furrow.examples.nbody.Nbody.Body;
import dev.furrow.examples.nbody.Nbody.Softening;
import java.util.List;

/**
 * The Sun, Jupiter, Saturn, Uranus and Neptune. The figures are those of the n-body task of the
 * Computer Language Benchmarks Game, to the precision of a double.
 *
 * <p>Distances are in astronomical units, and times in years.
 */
final class GasGiants {
  private static final double SOLAR_MASS = 4 * Math.PI * Math.PI;
  private static final double DAYS_A_YEAR = 365.24;

  private static final List<Body> PLANETS =
      List.of(
          planet(
              new Vec3d(4.841431442464721, -1.1603200440274284, -0.10362204447112311),
              new Vec3d(0.001660076642744037, 0.007699011184197404, -6.90460016972063e-05),
              0.0009547919384243266),
          planet(
              new Vec3d(8.34336671824458, 4.124798564124305, -0.4035234171143214),
              new Vec3d(-0.002767425107268624, 0.004998528012349172, 2.3041729757376393e-05),
              0.0002858859806661308),
          planet(
              new Vec3d(12.894369562139131, -15.111151401698631, -0.22330757889265573),
              new Vec3d(0.002964601375647616, 0.0023784717395948095, -2.9658956854023756e-05),
              4.366244043351563e-05),
          planet(
              new Vec3d(15.379697114850917, -25.919314609987964, 0.17925877295037118),
              new Vec3d(0.0026806777249038932, 0.001628241700382423, -9.515922545197159e-05),
              5.1513890204661145e-05));

  private GasGiants() {}

  static void spawn(World world) {
    Vec3d momentum = Vec3d.ZERO;
    for (Body planet : PLANETS) {
      momentum = momentum.plus(planet.velocity().rate().times(planet.mass().amount()));
    }
    // The Sun offsets the planets' momentum, so that the whole stays where it is.
    world.spawn(new Body(Vec3d.ZERO, momentum.dividedBy(-SOLAR_MASS), SOLAR_MASS));
    world.spawn(PLANETS.size(), PLANETS::get);
    world.setResource(new Softening(0));
  }

  private static Body planet(Vec3d at, Vec3d dailyMotion, double suns) {
    return new Body(at, dailyMotion.times(DAYS_A_YEAR), suns * SOLAR_MASS);
  }
}
