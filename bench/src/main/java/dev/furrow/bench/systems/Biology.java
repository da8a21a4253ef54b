package dev.furrow.bench.systems;

import static dev.furrow.Systems.each;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.EventWriter;
import dev.furrow.Lookup;
import dev.furrow.Rng;
import dev.furrow.Tick;
import dev.furrow.World;
import java.util.List;

/** Diseases, populations, forests and nerve cells. */
final class Biology {
  private static final float SPIKE_PEAK = 30;

  enum Stage implements Component {
    SUSCEPTIBLE,
    EXPOSED,
    INFECTIOUS,
    RECOVERED
  }

  record Contacts(Entity home, Entity work, Entity friend, boolean vaccinated)
      implements Component {}

  /** Rates are by the day, and a second stands for a day. */
  record Disease(
      double transmission,
      double imports,
      double incubation,
      double recovery,
      double waning,
      double efficacy) {}

  record Patch(double hares, double lynxes) implements Component {}

  record Habitat(double growth, double capacity, double attack, double handling)
      implements Component {}

  record Range(Patch patch, Habitat habitat) implements Bundle {}

  enum Cover {
    BARE,
    TREE,
    BURNING
  }

  record Plot(Cover cover, float fuel) implements Component {}

  record Neighbours(Entity north, Entity east, Entity south, Entity west, float moisture)
      implements Component {}

  record Membrane(float potential, float recovery, long lastSpike) implements Component {}

  record Cell(float a, float b, float c, float d, float noise) implements Component {}

  record Neuron(Membrane membrane, Cell cell) implements Bundle {}

  record Spike(Entity neuron, long interval) {}

  private Biology() {}

  static List<Specimen> specimens() {
    return List.of(
        Specimen.of("epidemic", each(Biology::progress), Biology::people),
        Specimen.of("predator-prey", each(Biology::breed), Biology::ranges),
        Specimen.of("wildfire", each(Biology::spread), Biology::forest),
        Specimen.of("neurons", each(Biology::fire), Biology::neurons));
  }

  static Stage progress(
      Stage stage, Contacts contacts, Lookup<Stage> stages, Disease disease, Tick tick, Rng rng) {
    double days = tick.seconds();
    return switch (stage) {
      case SUSCEPTIBLE -> {
        double exposure =
            shedding(stages, contacts.home())
                + 0.6 * shedding(stages, contacts.work())
                + 0.3 * shedding(stages, contacts.friend());
        double force = disease.transmission() * exposure + disease.imports();
        if (contacts.vaccinated()) {
          force *= 1 - disease.efficacy();
        }
        yield happens(force, days, rng) ? Stage.EXPOSED : stage;
      }
      case EXPOSED -> happens(disease.incubation(), days, rng) ? Stage.INFECTIOUS : stage;
      case INFECTIOUS -> happens(disease.recovery(), days, rng) ? Stage.RECOVERED : stage;
      case RECOVERED -> happens(disease.waning(), days, rng) ? Stage.SUSCEPTIBLE : stage;
    };
  }

  private static int shedding(Lookup<Stage> stages, Entity person) {
    return stages.getOrDefault(person, Stage.RECOVERED) == Stage.INFECTIOUS ? 1 : 0;
  }

  private static boolean happens(double rate, double span, Rng rng) {
    return rng.chance(-Math.expm1(-rate * span));
  }

  /** The Rosenzweig-MacArthur model, by the midpoint method. */
  static Patch breed(Patch patch, Habitat habitat, Tick tick) {
    Patch half = advance(patch, rates(patch, habitat), tick.seconds() / 2);
    return advance(patch, rates(half, habitat), tick.seconds());
  }

  private static Patch rates(Patch patch, Habitat habitat) {
    double found = habitat.attack() * patch.hares();
    double eaten = patch.lynxes() * found / (1 + habitat.handling() * found);
    double born = habitat.growth() * patch.hares() * (1 - patch.hares() / habitat.capacity());
    return new Patch(born - eaten, 0.3 * eaten - 0.25 * patch.lynxes());
  }

  /** The floors stand for strays from other patches. */
  private static Patch advance(Patch patch, Patch rates, double years) {
    return new Patch(
        Math.max(1, patch.hares() + rates.hares() * years),
        Math.max(0.5, patch.lynxes() + rates.lynxes() * years));
  }

  static Plot spread(Plot plot, Neighbours around, Lookup<Plot> plots, Tick tick, Rng rng) {
    float dt = tick.dt();
    if (plot.cover() == Cover.BURNING) {
      float fuel = plot.fuel() - dt;
      return fuel > 0 ? new Plot(Cover.BURNING, fuel) : new Plot(Cover.BARE, 0);
    }
    if (plot.cover() == Cover.BARE) {
      return rng.chance(0.08 * dt) ? new Plot(Cover.TREE, 0.2f) : plot;
    }
    int fires = 0;
    for (Entity neighbour : List.of(around.north(), around.east(), around.south(), around.west())) {
      if (plots.get(neighbour).cover() == Cover.BURNING) {
        fires++;
      }
    }
    double lightning = 0.002;
    boolean ignites = rng.chance((2.5 * fires * (1 - around.moisture()) + lightning) * dt);
    return new Plot(ignites ? Cover.BURNING : Cover.TREE, Math.min(2, plot.fuel() + 0.1f * dt));
  }

  /** Izhikevich's model, a millisecond a tick, in two half steps for stability. */
  static Membrane fire(
      Entity self, Membrane membrane, Cell cell, Tick tick, Rng rng, EventWriter<Spike> spikes) {
    float v = membrane.potential();
    float u = membrane.recovery();
    float input = (float) rng.nextGaussian(4, cell.noise());
    for (int half = 0; half < 2; half++) {
      v = Math.min(SPIKE_PEAK, v + 0.5f * (0.04f * v * v + 5 * v + 140 - u + input));
    }
    u += cell.a() * (cell.b() * v - u);
    if (v >= SPIKE_PEAK) {
      spikes.send(new Spike(self, tick.number() - membrane.lastSpike()));
      return new Membrane(cell.c(), u + cell.d(), tick.number());
    }
    return new Membrane(v, u, membrane.lastSpike());
  }

  private static void people(World world, int n) {
    Rng rng = world.rng();
    world.setResource(new Disease(0.5, 0.003, 1.0 / 3, 1.0 / 7, 1.0 / 30, 0.7));
    Entities all =
        world.spawn(n, _ -> rng.chance(0.4) ? Stage.SUSCEPTIBLE : Maths.pick(rng, Stage.values()));
    for (int i = 0; i < n; i++) {
      world.set(
          all.get(i),
          new Contacts(
              all.get((i ^ 1) % n),
              all.get(rng.nextInt(n)),
              all.get(rng.nextInt(n)),
              rng.chance(0.4)));
    }
  }

  private static void ranges(World world, int n) {
    Rng rng = world.rng();
    world.spawn(
        n,
        _ ->
            new Range(
                new Patch(rng.nextDouble(20, 200), rng.nextDouble(5, 40)),
                new Habitat(
                    rng.nextDouble(0.6, 1.4),
                    rng.nextDouble(300, 600),
                    rng.nextDouble(0.02, 0.04),
                    rng.nextDouble(0.4, 0.6))));
  }

  private static void forest(World world, int n) {
    Rng rng = world.rng();
    int width = (int) Math.sqrt(n);
    Entities grid =
        world.spawn(
            n,
            _ ->
                rng.chance(0.5)
                    ? new Plot(Cover.BARE, 0)
                    : new Plot(
                        rng.chance(0.05) ? Cover.BURNING : Cover.TREE, rng.nextFloat(0.2f, 2)));
    for (int i = 0; i < n; i++) {
      world.set(
          grid.get(i),
          new Neighbours(
              grid.get(Math.floorMod(i - width, n)),
              grid.get((i + 1) % n),
              grid.get((i + width) % n),
              grid.get(Math.floorMod(i - 1, n)),
              rng.nextFloat(0.6f)));
    }
  }

  private static void neurons(World world, int n) {
    Rng rng = world.rng();
    world.spawn(
        n,
        _ -> {
          float r = rng.nextFloat();
          Cell cell =
              rng.chance(0.8)
                  ? new Cell(0.02f, 0.2f, -65 + 15 * r * r, 8 - 6 * r * r, 5)
                  : new Cell(0.02f + 0.08f * r, 0.25f - 0.05f * r, -65, 2, 2);
          float v = rng.nextFloat(-70, -55);
          return new Neuron(new Membrane(v, cell.b() * v, 0), cell);
        });
  }
}
