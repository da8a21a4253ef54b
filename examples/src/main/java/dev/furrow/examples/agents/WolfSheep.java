package dev.furrow.examples.agents;

import static dev.furrow.Systems.visit;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.Rng;
import dev.furrow.World;
import dev.furrow.examples.Size;
import dev.furrow.spatial.Field;
import dev.furrow.spatial.Grid;

/** Sheep gain 5 from grown grass, whose countdown is 0, and wolves 13 from a sheep, on a torus. */
public final class WolfSheep {
  /** How many steps the standard model runs. */
  public static final int STEPS = 100;

  static final Meadow SMALL = new Meadow(60, 40, 25, 20, 0.2, 0.1);
  static final Meadow LARGE = new Meadow(1_000, 500, 100, 10, 0.4, 0.2);

  private WolfSheep() {}

  record Cell(int x, int y) implements Component {}

  record Sheep(double energy) implements Component {}

  record Grazer(Cell cell, Sheep sheep) implements Bundle {}

  /** Nothing looks for a wolf, so its cell is a field, and not a component that the grid sees. */
  record Wolf(Cell cell, double energy) implements Component {}

  record Grass(int countdown) implements Component {}

  record Meadow(int sheep, int wolves, int side, int regrowth, double lambs, double cubs) {}

  /** Gives an empty world the animals, the grass and their systems. Returns the grass. */
  public static Field<?> setUp(World world, Size size) {
    return setUp(world, size == Size.SMALL ? SMALL : LARGE);
  }

  static Field<?> setUp(World world, Meadow m) {
    world.setResource(m);
    Grid<Cell> grid = Grid.of(Cell.class, m.side(), m.side()).periodic().in(world);
    Field<Grass> grass = Field.of(new Grass(0), m.side(), m.side()).in(world);
    Rng rng = world.rng();
    world.spawn(m.sheep(), _ -> new Grazer(grid.randomCell(rng), new Sheep(1 + rng.nextInt(10))));
    world.spawn(m.wolves(), _ -> new Wolf(grid.randomCell(rng), 1 + rng.nextInt(26)));
    world.run(grass.each(WolfSheep::sow));
    world.schedule(visit(WolfSheep::graze).shuffled());
    world.schedule(visit(WolfSheep::hunt).shuffled());
    world.schedule(grass.each((Grass g) -> new Grass(Math.max(0, g.countdown() - 1))));
    return grass;
  }

  static Grass sow(Meadow m, Rng rng) {
    return new Grass(rng.nextBoolean() ? 0 : 1 + rng.nextInt(m.regrowth()));
  }

  static void graze(
      Entity e, Sheep s, Cell at, Grid<Cell> grid, Field<Grass> f, Meadow m, Rng rng, Edit edit) {
    Cell cell = grid.mooreStep(at, rng);
    double energy = s.energy() - 1;
    if (f.get(cell.x(), cell.y()).countdown() == 0) {
      f.set(cell.x(), cell.y(), new Grass(m.regrowth()));
      energy += 5;
    }
    if (energy < 1) {
      edit.destroy(e);
      return;
    } else if (rng.chance(m.lambs())) {
      energy /= 2;
      edit.spawn(new Grazer(cell, new Sheep(energy)));
    }
    edit.set(e, new Grazer(cell, new Sheep(energy)));
  }

  static void hunt(Entity e, Wolf wolf, Grid<Cell> grid, Meadow m, Rng rng, Edit edit) {
    Cell cell = grid.mooreStep(wolf.cell(), rng);
    double energy = wolf.energy() - 1 + (edit.destroy(grid.at(cell).random(rng)) ? 13 : 0);
    if (energy < 0) {
      edit.destroy(e);
      return;
    } else if (rng.chance(m.cubs())) {
      energy /= 2;
      edit.spawn(new Wolf(cell, energy));
    }
    edit.set(e, new Wolf(cell, energy));
  }
}
