package dev.furrow.examples.rollback;

import dev.furrow.Rng;
import dev.furrow.Vec2;

/** What one player does in one tick. */
record Input(Vec2 stick, boolean whistles) {
  static final Input IDLE = new Input(Vec2.ZERO, false);

  private static final int TICKS_HELD = 20;

  /** Stands in for a person, who holds the stick one way for a while. */
  static Input of(long seed, int player, long tick) {
    Rng person = Rng.of(seed).fork(player);
    return new Input(
        Vec2.ofAngle(person.fork("stick").fork(tick / TICKS_HELD).nextFloat((float) Math.TAU)),
        person.fork("whistle").fork(tick).chance(0.03));
  }
}
