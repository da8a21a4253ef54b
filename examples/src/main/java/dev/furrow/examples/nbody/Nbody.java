package dev.furrow.examples.nbody;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.measure;
import static dev.furrow.Systems.pairs;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Tick;
import dev.furrow.Vec3d;
import dev.furrow.World;
import dev.furrow.examples.Report;
import dev.furrow.examples.Run;
import java.util.OptionalInt;

/**
 * Every body pulls on every other. The total energy should stay as it was, so its change shows the
 * error of the steps.
 *
 * <p>Units are such that the gravitational constant is 1.
 */
public final class Nbody {
  private static final double DT = 0.01;
  private static final int TICKS = 1_000;

  /** A few seconds' work. A cluster gets fewer ticks by default, to stay within it. */
  private static final long PAIRS_A_RUN = 1_000_000_000L;

  /** One tick of this many takes longer than that already. */
  private static final int MOST_BODIES = 100_000;

  private Nbody() {}

  record Position(Vec3d at) implements Component {}

  record Velocity(Vec3d rate) implements Component {}

  record Mass(double amount) implements Component {}

  record Force(Vec3d sum) implements Component {}

  /** A body's half of the potential energy of all the pairs that it is in. */
  record Potential(double energy) implements Component {}

  record Body(Position position, Velocity velocity, Mass mass, Force force, Potential potential)
      implements Bundle {
    Body(Vec3d at, Vec3d velocity, double mass) {
      this(
          new Position(at),
          new Velocity(velocity),
          new Mass(mass),
          new Force(Vec3d.ZERO),
          new Potential(0));
    }
  }

  /** A resource that blurs each body, so that a close pass is not too quick for the step. */
  record Softening(double radius) {
    double distanceSquared(Vec3d apart) {
      return apart.lengthSquared() + radius * radius;
    }
  }

  /** A resource, so that a saved run still knows it. */
  record FirstEnergy(double total) {}

  record Budget(double energy, double kinetic, double potential) {}

  record Kicked(Velocity velocity, Force force) implements Bundle {}

  record Shares(Potential first, Potential second) {}

  /** Runs the Sun and its gas giants, or a cluster or a file's bodies if those were asked for. */
  public static Report run(Run run) {
    OptionalInt count = run.pairedEntities(MOST_BODIES);
    try (World world = run.newWorld()) {
      if (run.bodies().isPresent()) {
        BodiesFile.spawn(world, run.bodies().get(), MOST_BODIES);
      } else {
        count.ifPresentOrElse(n -> Cluster.spawn(world, n), () -> GasGiants.spawn(world));
      }
      schedule(world);

      world.setResource(new FirstEnergy(energy(world)));
      run.figures(Nbody::budget);
      run.tick(world, ready -> defaultTicks(ready.count()), DT);
      run.result("energyBefore", world.resource(FirstEnergy.class).total());
      run.result("energyAfter", energy(world));
      run.draw(world, Plate::photograph);
      return run.report(world);
    }
  }

  static void schedule(World world) {
    world.schedule(pairs(Nbody::attract).requireVector());
    world.schedule(each(Nbody::kick));
    world.schedule(each(Nbody::drift));
  }

  /** The force is added to the first body's, and subtracted from the second's. */
  static Force attract(Position p, Mass m, Position q, Mass n, Softening softening) {
    Vec3d apart = q.at().minus(p.at());
    double squared = softening.distanceSquared(apart);
    return new Force(apart.times(m.amount() * n.amount() / (squared * Math.sqrt(squared))));
  }

  /** Spends the force, so that the next tick's sum starts from zero. */
  static Kicked kick(Velocity v, Force force, Mass mass, Tick tick) {
    Vec3d change = force.sum().times(tick.seconds() / mass.amount());
    return new Kicked(new Velocity(v.rate().plus(change)), new Force(Vec3d.ZERO));
  }

  /** Moving by the new velocity, not the old, is what keeps the energy from growing. */
  static Position drift(Position p, Velocity v, Tick tick) {
    return new Position(p.at().plus(v.rate().times(tick.seconds())));
  }

  static double energy(World world) {
    world.run(each((Potential _) -> new Potential(0)));
    world.run(pairs(Nbody::bind));
    return world.run(measure(Nbody::energyOf).sum());
  }

  static Budget budget(World world) {
    double energy = energy(world);
    double potential = world.run(measure(Potential::energy).sum());
    return new Budget(energy, energy - potential, potential);
  }

  /** These amounts are not opposite, so the result has one for each body. */
  static Shares bind(Position p, Mass m, Position q, Mass n, Softening softening) {
    double distance = Math.sqrt(softening.distanceSquared(q.at().minus(p.at())));
    Potential half = new Potential(-0.5 * m.amount() * n.amount() / distance);
    return new Shares(half, half);
  }

  static double energyOf(Velocity v, Mass mass, Potential potential) {
    return 0.5 * mass.amount() * v.rate().lengthSquared() + potential.energy();
  }

  static int defaultTicks(long bodies) {
    long pairs = Math.max(1, bodies * (bodies - 1) / 2);
    return Math.clamp(PAIRS_A_RUN / pairs, 1, TICKS);
  }
}
