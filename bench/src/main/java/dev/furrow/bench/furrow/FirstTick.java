package dev.furrow.bench.furrow;

import static dev.furrow.Systems.each;

import dev.furrow.World;

/** A whole small program, whose start is timed from outside. */
public final class FirstTick {
  public static final int ENTITIES = 1_000;

  /** The line printed as soon as the tick has ended. */
  public static final String DONE = "ticked";

  private FirstTick() {}

  public static void main(String[] args) {
    try (World world = World.create()) {
      world.spawn(ENTITIES, Parts::newborn);
      world.schedule(each(Physics::move));
      world.tick(1.0 / 60);
      System.out.println(DONE);
    }
  }
}
