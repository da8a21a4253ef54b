package dev.furrow.examples.arena;

import dev.furrow.examples.arena.Model.Died;
import dev.furrow.examples.arena.Model.Fired;
import dev.furrow.examples.arena.Model.Hit;
import dev.furrow.examples.arena.Model.Hostile;
import dev.furrow.examples.arena.Model.Status;
import dev.furrow.examples.arena.Model.Stunned;
import dev.furrow.logic.Actor;
import dev.furrow.logic.Logics;

/**
 * Counts by listening to every entity's events. No logic knows that it is there. It is a resource,
 * so that a load fills it in.
 */
final class Score {
  long shots;

  /** Those that enemies took, from bullets or by running into the player. */
  long hits;

  long kills;
  int deepestStun;

  private Score() {}

  /** Call it before spawning: a fatal hit does not reach those who subscribed after the victim. */
  static Score keptFor(Logics logics) {
    var score = new Score();
    logics.world().setResource(score);
    logics.subscribe(Fired.class, (_, _) -> score.shots++);
    logics.subscribe(Hit.class, (target, _) -> score.hits += isEnemy(target) ? 1 : 0);
    logics.subscribe(Died.class, (target, _) -> score.kills += isEnemy(target) ? 1 : 0);
    logics.subscribe(Stunned.class, score::onStun);
    return score;
  }

  private void onStun(Actor target, Stunned stun) {
    deepestStun = Math.max(deepestStun, target.tagCount(Status.STUNNED));
  }

  private static boolean isEnemy(Actor actor) {
    return actor.has(Hostile.class);
  }
}
