package dev.furrow.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.World;
import dev.furrow.examples.Example;
import dev.furrow.examples.Report;
import dev.furrow.examples.Settings;
import dev.furrow.examples.arena.Model.Health;
import dev.furrow.examples.arena.Model.Hit;
import dev.furrow.examples.arena.Model.Look;
import dev.furrow.examples.arena.Model.Position;
import dev.furrow.examples.arena.Model.Status;
import dev.furrow.examples.arena.Model.Velocity;
import dev.furrow.lab.Progress;
import dev.furrow.logic.Actor;
import dev.furrow.logic.Logics;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ArenaTest {
  /** Enough for several chunks, which threads then share. */
  private static final int HORDE = 2_500;

  private static final Position OUT_OF_RANGE = new Position(100, 0);

  @AutoClose private final World world = World.create();
  private final Logics logics = Logics.of(world);
  private final Score score = Score.keptFor(logics);

  @Test
  void checksumDoesNotDependOnThreadsOrSimd() {
    Report serial = run(HORDE, 40, 1, 7, true);

    assertThat(serial.results().get("hits")).isNotEqualTo(0L);
    assertThat(run(HORDE, 40, 2, 7, false).checksum()).isEqualTo(serial.checksum());
    assertThat(run(HORDE, 40, 8, 7, true).checksum()).isEqualTo(serial.checksum());
  }

  @Test
  void seedChangesTheChecksum() {
    assertThat(run(10, 5, 1, 1, true).checksum()).isNotEqualTo(run(10, 5, 1, 2, true).checksum());
  }

  @Test
  void hordeRunsInParallelAndBulletsInTurn() {
    Arena.setUp(world, 10);
    tick(1);

    assertThat(world.explain())
        .contains(
            "[Enemy::spiralIn, Wander, Recoil] runs in parallel. 10 entities.",
            "[Expire, Strike] runs in turn");
  }

  @Test
  void enemyStaysFrozenUntilItsLastStunEnds() {
    Arena.setUp(world, 0);
    Actor enemy = logics.spawn(Cast.enemy(Cast.ENEMY, OUT_OF_RANGE));
    Look own = enemy.get(Look.class);
    logics.spawn(Cast.stun(enemy, 0.1f));
    logics.spawn(Cast.stun(enemy, 0.3f));

    tick(1);
    assertThat(enemy.tagCount(Status.STUNNED)).isEqualTo(2);

    tick(10);
    assertThat(enemy.tagCount(Status.STUNNED)).isEqualTo(1);
    assertThat(enemy.get(Position.class)).isEqualTo(OUT_OF_RANGE);
    assertThat(enemy.get(Look.class).rgb()).isEqualTo(Enemy.Frost.ICE);

    tick(10);
    assertThat(enemy.hasTag(Status.STUNNED)).isFalse();
    assertThat(enemy.get(Position.class)).isNotEqualTo(OUT_OF_RANGE);
    assertThat(enemy.get(Look.class)).isEqualTo(own);
  }

  @Test
  void hitHurtsAtOnceAndKnocksBackOnce() {
    Arena.setUp(world, 0);
    Actor enemy = logics.spawn(Cast.enemy(Cast.ENEMY, OUT_OF_RANGE));
    enemy.addTag(Status.STUNNED);

    enemy.send(new Hit(1, new Velocity(60, 0)));
    assertThat(enemy.get(Health.class).points()).isEqualTo(1);

    tick(3);
    assertThat(enemy.get(Position.class)).isEqualTo(new Position(101, 0));
  }

  @Test
  void hitsKillsAndPopulationAddUp() {
    Actor player = Arena.setUp(world, 200);
    int healthBefore = hordeHealth();

    tick(150);

    // With no collision, every hit is a bullet's, and takes one point.
    assertThat(player.get(Health.class).points()).isEqualTo(100);
    assertThat(score.hits).isEqualTo(healthBefore - hordeHealth()).isLessThan(score.shots);
    assertThat(score.kills).isPositive().isEqualTo(200 - enemies());
    assertThat(score.deepestStun).isGreaterThanOrEqualTo(2);
  }

  @Test
  void overrunPlayerDiesAndTheHordeGoesOn() {
    Actor player = Arena.setUp(world, 0);
    logics.spawn(100, Cast.enemy(Cast.BRUTE, Position.CENTRE));
    logics.spawn(Cast.enemy(Cast.ENEMY, OUT_OF_RANGE));

    tick(60);

    assertThat(player.isAlive()).isFalse();
    assertThat(score.kills).isEqualTo(100);
    assertThat(world.count()).isEqualTo(enemies()).isEqualTo(1);
  }

  @Test
  void playerHoldsFireInAnEmptyArena() {
    assertThat(run(0, 130, 1, 0, true).results())
        .containsEntry("shots", 0L)
        .containsEntry("health", 100);
  }

  @Test
  void photographShowsTheFightAgainstTheNight() {
    Arena.setUp(world, 200);
    tick(5);

    int[] pixels = Camera.photograph(world).pixels();

    long lit = Arrays.stream(pixels).filter(rgb -> rgb >> 16 > 128).count();
    assertThat(lit).isBetween(5_000L, pixels.length / 10L);
  }

  private static Report run(int enemies, int ticks, int threads, long seed, boolean simd) {
    return Example.ARENA.run(
        new Settings(enemies, ticks, threads, seed, simd, false), Progress.NONE);
  }

  private void tick(int ticks) {
    IntStream.range(0, ticks).forEach(_ -> world.tick(Arena.DT));
  }

  private long enemies() {
    return world.query().spawnedAs(Cast.ENEMY).count();
  }

  private int hordeHealth() {
    return world.query().spawnedAs(Cast.ENEMY).stream()
        .mapToInt(enemy -> world.get(enemy, Health.class).points())
        .sum();
  }
}
