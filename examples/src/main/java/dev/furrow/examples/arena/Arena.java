package dev.furrow.examples.arena;

import static dev.furrow.Systems.each;

import dev.furrow.Group;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.examples.Report;
import dev.furrow.examples.Run;
import dev.furrow.examples.arena.Model.Health;
import dev.furrow.examples.arena.Model.Position;
import dev.furrow.examples.arena.Model.Quarry;
import dev.furrow.examples.arena.Model.Rules;
import dev.furrow.examples.arena.Model.Script;
import dev.furrow.examples.arena.Model.Status;
import dev.furrow.examples.arena.Model.Velocity;
import dev.furrow.logic.Actor;
import dev.furrow.logic.Logics;
import dev.furrow.logic.Tags;

/**
 * One player against a horde. Each entity is a list of small logics, which share components, events
 * and tags, and never name each other. {@link Cast} puts them together.
 *
 * <p>An enemy's logics keep to that enemy, so the horde runs in parallel. The player, bullets and
 * effects touch others, so they run in turn. {@code world.explain()} says which does which, and
 * why.
 */
public final class Arena {
  static final double DT = 1.0 / 60;

  /** Logics take about a kilobyte of heap, and by default that is a quarter of the memory. */
  private static final int BYTES_EACH = 4_000;

  private Arena() {}

  private record Standing(long shots, long hits, long kills, int health) {}

  /** Runs the fight. If the player falls, the horde circles the spot for the rest of the run. */
  public static Report run(Run run) {
    int enemies = run.entities(10_000, BYTES_EACH);
    try (World world = run.newWorld()) {
      Score score = Score.keptFor(Logics.of(world));
      setUp(world, enemies);
      run.figures(_ -> new Standing(score.shots, score.hits, score.kills, health(world)));
      // By default it ends just after a nova, for the picture.
      run.tick(world, 620, DT);

      run.result("shots", score.shots);
      run.result("hits", score.hits);
      run.result("kills", score.kills);
      run.result("deepestStun", score.deepestStun);
      run.result("enemiesLeft", world.query().spawnedAs(Cast.ENEMY).count());
      run.result("health", health(world));
      run.draw(world, Camera::photograph);
      return run.report(world);
    }
  }

  /** Returns the player. */
  static Actor setUp(World world, int enemies) {
    Logics logics = Logics.of(world);
    Cast.register(world);
    world.setResource(Rules.STANDARD);
    world.setResource(new Quarry(Position.CENTRE));
    world.setResource(new Radar(logics, world.query().spawnedAs(Cast.ENEMY)));
    world.schedule(each(Arena::move).without(Tags.of(Status.STUNNED)).in(Group.LATE_UPDATE));

    logics.spawn(enemies, Cast.horde(world.rng()));
    return logics.spawn(Cast.player(new Script("DWAASSDDWA")));
  }

  /** Looks for the player, whose handle in a loaded world is not the one that set-up gave. */
  private static int health(World world) {
    return world.query().spawnedAs(Cast.PLAYER).stream()
        .mapToInt(player -> world.get(player, Health.class).points())
        .sum();
  }

  /** An ordinary system. It skips the stunned, so no logic has to ask whether it may move. */
  static Position move(Position p, Velocity v, Tick tick) {
    return p.after(v, tick.dt());
  }
}
