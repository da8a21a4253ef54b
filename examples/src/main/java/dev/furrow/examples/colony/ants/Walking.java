package dev.furrow.examples.colony.ants;

import static dev.furrow.Systems.each;

import dev.furrow.Entity;
import dev.furrow.EventWriter;
import dev.furrow.Rng;
import dev.furrow.SystemSpec;
import dev.furrow.Tick;
import dev.furrow.Vec2;
import dev.furrow.app.AutoSchedule;
import dev.furrow.examples.colony.land.Position;
import dev.furrow.examples.colony.land.Terrain;

/** Moves every ant, in parallel. Ants veer downhill, so their trails wind through the valleys. */
final class Walking {
  @AutoSchedule static final SystemSpec WALK = each(Walking::walk).requireParallel();

  private static final float PACES_A_SECOND = 12;
  private static final float REACH = 1.5f;
  private static final float VEER = 2.5f;
  private static final float WOBBLE = 0.6f;

  private Walking() {}

  static Position walk(
      Entity ant,
      Position position,
      Errand errand,
      Terrain terrain,
      Rng rng,
      Tick tick,
      EventWriter<Arrived> arrivals) {
    Vec2 here = position.point();
    if (here.distance(errand.goal()) < REACH) {
      arrivals.send(new Arrived(ant));
      return position;
    }
    Vec2 ahead = errand.goal().minus(here).normalized();
    Vec2 aside = ahead.perpendicular();
    float veer = rng.nextFloat(-WOBBLE, WOBBLE) - VEER * terrain.roughSlope(here).dot(aside);
    Vec2 heading = ahead.plus(aside.times(veer)).normalized();
    return Position.of(here.plus(heading.times(PACES_A_SECOND * tick.dt())));
  }
}
