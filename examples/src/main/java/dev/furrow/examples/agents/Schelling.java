package dev.furrow.examples.agents;

import static dev.furrow.Systems.measure;
import static dev.furrow.Systems.visit;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.Rng;
import dev.furrow.World;
import dev.furrow.examples.Size;
import dev.furrow.spatial.Grid;

/** Two groups in a town. An agent with too few of its own group nearby moves to any empty cell. */
public final class Schelling {
  /** How many steps the standard model runs. */
  public static final int STEPS = 20;

  private Schelling() {}

  record Cell(int x, int y) implements Component {}

  enum Colour implements Component {
    ORANGE,
    BLUE
  }

  record Mood(boolean isContent) implements Component {}

  record Agent(Cell cell, Colour colour, Mood mood) implements Bundle {}

  /**
   * @param wanted how many of its own group an agent wants within the radius
   */
  record Town(int agents, int side, int radius, int wanted) {
    static Town of(Size size) {
      return size == Size.SMALL ? new Town(1_000, 40, 1, 3) : new Town(8_000, 100, 2, 8);
    }
  }

  /** Gives an empty world the agents and their system. */
  public static void setUp(World world, Size size) {
    setUp(world, Town.of(size));
  }

  static void setUp(World world, Town town) {
    world.setResource(town);
    Grid<Cell> grid = Grid.of(Cell.class, town.side(), town.side()).exclusive().in(world);
    for (int i = 0; i < town.agents(); i++) {
      Colour colour = i % 2 == 0 ? Colour.ORANGE : Colour.BLUE;
      world.spawn(new Agent(grid.randomEmpty(world.rng()), colour, new Mood(false)));
    }
    world.schedule(visit(Schelling::settle).shuffled());
  }

  static void settle(
      Entity agent, Colour own, Mood mood, Grid<Cell> grid, Town town, Rng rng, Edit edit) {
    boolean isContent = grid.countMoore(agent, town.radius(), Colour.class, own) >= town.wanted();
    if (!isContent) {
      grid.move(agent, grid.randomEmpty(rng));
    }
    if (isContent != mood.isContent()) {
      edit.set(agent, new Mood(isContent));
    }
  }

  /** Returns the share of the agents that were content at their last turn. */
  public static double shareContent(World world) {
    return (double) world.run(measure(Mood::isContent).count()) / (double) world.count();
  }
}
