package dev.furrow.examples.particles;

import dev.furrow.Entity;
import dev.furrow.Tick;
import dev.furrow.examples.particles.Particles.Heat;
import dev.furrow.examples.particles.Particles.Life;
import dev.furrow.examples.particles.Particles.Position;
import dev.furrow.examples.particles.Particles.Spark;
import dev.furrow.examples.particles.Particles.Velocity;

/** Where sparks are born: a tall plume in the middle, and two rings of jets around it. */
final class Fountain {
  private static final float SHORTEST_LIFE = 3;
  private static final float LONGEST_LIFE = 5.5f;

  /** Jets spaced evenly on a circle. All but the first two figures are speeds. */
  private record Ring(int jets, float radius, float up, float out, float around, float spray) {}

  private static final Ring PLUME = new Ring(1, 0, 19.5f, 0, 0, 1.7f);
  private static final Ring CROWN = new Ring(14, 0.7f, 14, 4.2f, 0, 0.3f);
  private static final Ring ARCHES = new Ring(36, 3, 7.5f, 4.6f, 3.4f, 0.16f);

  private Fountain() {}

  /** Returns a spark of the first burst. Its life is part spent, so that deaths start at once. */
  static Spark firstSpark(long seed, int index) {
    Dice dice = Dice.of(seed, -1, index);
    return launch(dice, LONGEST_LIFE * dice.uniform(0));
  }

  /** Returns the spark that takes the place of a dead one. */
  static Spark nextSpark(long seed, Tick tick, Entity dead) {
    Dice dice = Dice.of(seed, tick.number(), dead.bits());
    return launch(dice, SHORTEST_LIFE + (LONGEST_LIFE - SHORTEST_LIFE) * dice.uniform(0));
  }

  private static Spark launch(Dice dice, float life) {
    float pick = dice.uniform(1);
    Ring ring = pick < 0.3f ? PLUME : pick < 0.62f ? CROWN : ARCHES;
    int jet = (int) (dice.uniform(2) * ring.jets());
    double angle = Math.TAU * (jet + 0.3) / ring.jets();
    // Unlike Math, StrictMath gives the same bits on every machine and from every compiler.
    float cos = (float) StrictMath.cos(angle);
    float sin = (float) StrictMath.sin(angle);
    return new Spark(
        new Position(ring.radius() * cos, 0.1f * dice.uniform(3), ring.radius() * sin),
        new Velocity(
            ring.out() * cos - ring.around() * sin + ring.spray() * dice.bell(4),
            ring.up() + ring.spray() * dice.bell(7),
            ring.out() * sin + ring.around() * cos + ring.spray() * dice.bell(10)),
        new Life(life),
        new Heat(0.8f + 0.2f * dice.uniform(13)));
  }
}
