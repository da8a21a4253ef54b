package dev.furrow.examples.arena;

import dev.furrow.Query;
import dev.furrow.examples.arena.Model.Position;
import dev.furrow.logic.Actor;
import dev.furrow.logic.Logics;
import java.util.List;
import java.util.stream.Stream;

/** Keeps a short list of the enemies near the player, so that no bullet searches the horde. */
final class Radar {
  /** Beyond a bullet's range, by more than anyone walks between two sweeps. */
  private static final float RANGE = 30;

  private record Blip(Actor enemy, Position position) {}

  private final Logics logics;

  /** A query is code, which a file does not hold. A load leaves it as it is. */
  private final transient Query enemies;

  private List<Blip> blips = List.of();

  Radar(Logics logics, Query enemies) {
    this.logics = logics;
    this.enemies = enemies;
  }

  /** Looks through the whole horde. */
  void sweep(Position centre) {
    blips = locate(enemies.stream().map(logics::actor), centre);
  }

  /** Follows those that the last sweep found. */
  void track(Position centre) {
    blips = locate(blips.stream().map(Blip::enemy).filter(Actor::isAlive), centre);
  }

  /** Returns the living enemies that were last seen within reach of a point. */
  List<Actor> within(float reach, Position point) {
    return blips.stream()
        .filter(blip -> blip.position().distanceTo(point) <= reach && blip.enemy().isAlive())
        .map(Blip::enemy)
        .toList();
  }

  private static List<Blip> locate(Stream<Actor> enemies, Position centre) {
    return enemies
        .map(enemy -> new Blip(enemy, enemy.get(Position.class)))
        .filter(blip -> blip.position().distanceTo(centre) <= RANGE)
        .toList();
  }
}
