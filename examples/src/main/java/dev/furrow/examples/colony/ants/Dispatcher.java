package dev.furrow.examples.colony.ants;

import static dev.furrow.Systems.once;

import dev.furrow.Commands;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.EventReader;
import dev.furrow.Rng;
import dev.furrow.app.Subsystem;
import dev.furrow.examples.colony.food.Pantry;
import dev.furrow.examples.colony.land.Position;
import dev.furrow.examples.colony.land.Terrain;

/** Gives each ant that arrives its next errand: out along a trail, or home again. */
final class Dispatcher extends Subsystem {
  private static final double STROLLERS = 0.15;

  Dispatcher() {
    addChild(new Scouts());
  }

  @Override
  protected void initialize() {
    schedule(once(this::dispatch).after(Walking.WALK));
  }

  Errand outFrom(Entity nest) {
    Rng rng = world().rng();
    Entities foods = edit().links(Trail.class).targets(nest);
    return foods.size() == 0 || rng.chance(STROLLERS)
        ? new Errand(nest, Entity.NONE, Terrain.anywhere(rng), false)
        : errand(nest, foods.get(rng.nextInt(foods.size())), false);
  }

  /** Taking the last crumb destroys a food and changes links, so it waits for the group's end. */
  private void dispatch(EventReader<Arrived> arrivals, Commands commands) {
    Pantry pantry = find(Pantry.class).orElseThrow();
    for (Arrived arrived : arrivals) {
      Entity ant = arrived.ant();
      commands.edit(edit -> edit.set(ant, finish(edit.get(ant, Errand.class), pantry)));
    }
  }

  /** Returns the next errand. */
  private Errand finish(Errand errand, Pantry pantry) {
    Entity nest = errand.nest();
    if (!errand.target().equals(nest)) {
      return errand(nest, nest, pantry.take(errand.target()));
    }
    if (errand.laden()) {
      edit().set(nest, new Nest(edit().get(nest, Nest.class).crumbs() + 1));
    }
    return outFrom(nest);
  }

  private Errand errand(Entity nest, Entity target, boolean laden) {
    return new Errand(nest, target, edit().get(target, Position.class).point(), laden);
  }
}
