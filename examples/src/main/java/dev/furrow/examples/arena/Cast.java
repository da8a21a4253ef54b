package dev.furrow.examples.arena;

import static dev.furrow.Systems.each;

import dev.furrow.Prefab;
import dev.furrow.Rng;
import dev.furrow.World;
import dev.furrow.examples.arena.Model.Health;
import dev.furrow.examples.arena.Model.Hostile;
import dev.furrow.examples.arena.Model.Look;
import dev.furrow.examples.arena.Model.Position;
import dev.furrow.examples.arena.Model.Script;
import dev.furrow.examples.arena.Model.Velocity;
import dev.furrow.logic.Actor;
import dev.furrow.logic.Builder;
import dev.furrow.logic.Logic;

/** The one place that knows what makes each kind of entity: prefabs for data, builders for all. */
final class Cast {
  static final Prefab BODY = Prefab.of("body", Position.CENTRE, Velocity.STILL);
  static final Prefab PLAYER = BODY.variant("player", new Health(100), new Look(0.9f, 0x90FFB0));
  static final Prefab ENEMY =
      BODY.variant("enemy", new Hostile(), new Health(2), new Look(0.26f, 0xFF5848));
  static final Prefab BRUTE = ENEMY.variant("brute", new Health(5), new Look(0.5f, 0xE860FF));
  static final Prefab BULLET = BODY.variant("bullet", new Look(0.14f, 0xFFF0A0));
  static final Prefab SPARK = BODY.variant("spark", new Look(0.06f, 0xFFB050));
  static final Prefab WAVE = Prefab.of("wave");

  private static final float CLEARING_RADIUS = 12;
  private static final float AREA_EACH = 4;

  /** It has no state, so one serves every enemy. */
  private static final Logic SPIRAL_IN = Logic.of(each(Enemy::spiralIn));

  private static final Builder MORTAL =
      draft -> draft.add(new Effects.Mortal()).add(new Effects.Explode());

  private static final Builder HUNTER =
      draft ->
          draft
              .add(SPIRAL_IN)
              .add(new Enemy.Wander())
              .add(new Enemy.Recoil())
              .add(new Enemy.Frost());

  private Cast() {}

  /** Names what a saved fight may hold, and a new one has yet to meet. */
  static void register(World world) {
    world.register(
        Effects.Strike.class,
        Effects.Stun.class,
        Effects.Expire.class,
        Model.Status.class,
        Model.Fired.class,
        Model.Hit.class,
        Model.Stunned.class,
        Model.Died.class);
  }

  static Builder player(Script script) {
    return Builder.of(PLAYER, MORTAL)
        .then(draft ->
            draft
                .add(new Player.Pilot())
                .add(new Player.Beacon())
                .add(new Player.Lookout())
                .add(new Player.Gun())
                .add(new Player.Nova())
                .add(new Player.Collide())
                .inject(script));
  }

  static Builder enemy(Prefab kind, Position at) {
    return Builder.of(kind, MORTAL).then(HUNTER).then(draft -> draft.set(at));
  }

  /** Each enemy starts farther out than the last, so a larger horde is wider and no denser. */
  static Builder horde(Rng rng) {
    return draft -> {
      double area = (double) draft.index() * AREA_EACH;
      float radius = (float) Math.sqrt(CLEARING_RADIUS * CLEARING_RADIUS + area / Math.PI);
      Position at = Position.CENTRE.after(Velocity.anyWay(rng, radius), 1);
      enemy(rng.chance(0.08) ? BRUTE : ENEMY, at).build(draft);
    };
  }

  static Builder bullet(Position from, Velocity velocity) {
    return Builder.of(BULLET, lasting(0.7f))
        .then(draft -> draft.set(from, velocity).add(new Effects.Strike()));
  }

  static Builder spark(Position from, Velocity velocity) {
    return Builder.of(SPARK, lasting(0.25f)).then(draft -> draft.set(from, velocity));
  }

  static Builder wave(Position centre, float radius) {
    return Builder.of(WAVE, lasting(0.5f))
        .then(draft -> draft.set(centre, new Look(radius, 0x60C0FF)));
  }

  /** A stun is an entity, so each has a clock of its own, and the victim's logics need none. */
  static Builder stun(Actor victim, float seconds) {
    return lasting(seconds).then(draft -> draft.add(new Effects.Stun(victim)));
  }

  private static Builder lasting(float seconds) {
    return draft -> draft.add(new Effects.Expire(seconds));
  }
}
