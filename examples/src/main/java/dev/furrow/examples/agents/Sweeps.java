package dev.furrow.examples.agents;

import dev.furrow.World;
import dev.furrow.examples.Size;
import dev.furrow.examples.agents.Flocking.Sky;
import dev.furrow.examples.agents.Schelling.Town;
import dev.furrow.examples.agents.WolfSheep.Meadow;
import dev.furrow.lab.Sweep;

/** Each agent model as a function from its parameters and a seed to its figures. */
public final class Sweeps {
  record FlockingParameters(int birds, double side, double sight, int ticks) {}

  record SchellingParameters(int agents, int side, int radius, int wanted, int ticks) {}

  record WolfSheepParameters(
      int firstSheep,
      int firstWolves,
      int side,
      int regrowth,
      double lambs,
      double cubs,
      int ticks) {}

  record Order(double alignment) {
    static Order of(World world) {
      return new Order(Flocking.alignment(world));
    }
  }

  record Contentment(double shareContent) {
    static Contentment of(World world) {
      return new Contentment(Schelling.shareContent(world));
    }
  }

  private Sweeps() {}

  /** Returns one run of {@link Flocking}, to vary. */
  public static Sweep flocking(Size size) {
    Sky sky = Sky.of(size);
    var defaults = new FlockingParameters(sky.birds(), sky.side(), sky.sight(), Flocking.STEPS);
    return Sweep.of(Sweeps::flocking, defaults, Order.class);
  }

  private static Order flocking(FlockingParameters p, long seed) {
    require("birds", p.birds, 1);
    try (World world = World.builder().seed(seed).build()) {
      Flocking.setUp(world, new Sky(p.birds, p.side, p.sight));
      tick(world, p.ticks);
      return Order.of(world);
    }
  }

  /** Returns one run of {@link Schelling}, to vary. */
  public static Sweep schelling(Size size) {
    Town town = Town.of(size);
    var defaults =
        new SchellingParameters(
            town.agents(), town.side(), town.radius(), town.wanted(), Schelling.STEPS);
    return Sweep.of(Sweeps::schelling, defaults, Contentment.class);
  }

  private static Contentment schelling(SchellingParameters p, long seed) {
    require("agents", p.agents, 1);
    try (World world = World.builder().seed(seed).build()) {
      Schelling.setUp(world, new Town(p.agents, p.side, p.radius, p.wanted));
      tick(world, p.ticks);
      return Contentment.of(world);
    }
  }

  /** Returns one run of {@link WolfSheep}, to vary. */
  public static Sweep wolfSheep(Size size) {
    Meadow m = size == Size.SMALL ? WolfSheep.SMALL : WolfSheep.LARGE;
    var defaults =
        new WolfSheepParameters(
            m.sheep(), m.wolves(), m.side(), m.regrowth(), m.lambs(), m.cubs(), WolfSheep.STEPS);
    return Sweep.of(Sweeps::wolfSheep, defaults, Census.class);
  }

  private static Census wolfSheep(WolfSheepParameters p, long seed) {
    require("regrowth", p.regrowth, 1);
    try (World world = World.builder().seed(seed).build()) {
      var grass =
          WolfSheep.setUp(
              world, new Meadow(p.firstSheep, p.firstWolves, p.side, p.regrowth, p.lambs, p.cubs));
      tick(world, p.ticks);
      return Census.of(world, grass);
    }
  }

  private static void tick(World world, int ticks) {
    require("ticks", ticks, 0);
    for (int done = 0; done < ticks; done++) {
      world.tick();
    }
  }

  private static void require(String name, int value, int least) {
    if (value < least) {
      throw new IllegalArgumentException(
          "%s cannot be %d. Pass %d or more.".formatted(name, value, least));
    }
  }
}
