package dev.furrow.bench.systems;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.visit;

import dev.furrow.Accumulate;
import dev.furrow.Bundle;
import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.EventWriter;
import dev.furrow.Lookup;
import dev.furrow.Rng;
import dev.furrow.Tick;
import dev.furrow.Vec2;
import dev.furrow.World;
import java.util.List;

/** The rules of a fight. */
final class Combat {
  private static final float MAX_MANA = 100;
  private static final float TURN_RATE = 2.5f;
  private static final float AIM_TOLERANCE = (float) Math.toRadians(4);

  enum Spell {
    SPARK(0.8f, 8),
    FIREBALL(3, 35),
    HEAL(6, 50),
    METEOR(20, 90);

    final float cooldown;
    final float cost;

    Spell(float cooldown, float cost) {
      this.cooldown = cooldown;
      this.cost = cost;
    }
  }

  record Caster(Spell spell, float cooldown, float mana, float haste) implements Component {}

  record SpellCast(Entity caster, Spell spell) {}

  enum Element {
    PHYSICAL,
    FIRE,
    FROST,
    POISON
  }

  record Health(int points, int max, int shield) implements Component {
    Health {
      points = Math.clamp(points, 0, max);
    }
  }

  record Defence(int armour, float fire, float frost) implements Component {}

  record Hazard(Element element, int least, int most, float hitsPerSecond) implements Component {}

  record Victim(Health health, Defence defence, Hazard hazard) implements Bundle {}

  record Died(Entity entity, Element cause, int overkill) {}

  record Place(Vec2 point) implements Component {}

  record Wear(float damage, int hits) implements Component {}

  record Bunker(Place place, Wear wear) implements Bundle {}

  record Turret(Entity target, float angle, float reload) implements Component {}

  record Battlefield(Entities targets) {}

  record Emplacement(Place place, Turret turret) implements Bundle {}

  enum Stance {
    IDLE,
    PATROL,
    CHASE,
    ATTACK,
    FLEE
  }

  record Guard(Stance stance, float elapsed, float stamina) implements Component {
    Guard become(Stance next) {
      return new Guard(next, 0, stamina);
    }
  }

  record Intruder(float orbitRadius, float speed) {}

  record Sentry(Place place, Guard guard) implements Bundle {}

  record Grenade(long detonatesAt, float radius) implements Component {}

  record Thrown(Place place, Grenade grenade) implements Bundle {}

  record Explosion(Vec2 centre, float radius) {}

  private Combat() {}

  static List<Specimen> specimens() {
    return List.of(
        Specimen.of("cooldowns", each(Combat::cast), Combat::casters),
        Specimen.of("damage", each(Combat::suffer), Combat::victims),
        Specimen.of("turrets", each(Combat::aim), Combat::turrets),
        Specimen.of("guard-states", each(Combat::think), Combat::sentries),
        Specimen.of("grenades", visit(Combat::detonate), Combat::grenades));
  }

  static Caster cast(Entity self, Caster caster, Tick tick, EventWriter<SpellCast> casts) {
    Spell spell = caster.spell();
    float cooldown = Math.max(0, caster.cooldown() - tick.dt() * caster.haste());
    float mana = Math.min(MAX_MANA, caster.mana() + 10 * tick.dt());
    if (cooldown == 0 && mana >= spell.cost) {
      casts.send(new SpellCast(self, spell));
      cooldown = spell.cooldown;
      mana -= spell.cost;
    }
    return new Caster(spell, cooldown, mana, caster.haste());
  }

  static Health suffer(
      Entity self,
      Health health,
      Defence defence,
      Hazard hazard,
      Tick tick,
      Rng rng,
      EventWriter<Died> deaths) {
    if (!rng.chance(hazard.hitsPerSecond() * tick.dt())) {
      return health;
    }
    int roll = rng.nextInt(hazard.least(), hazard.most() + 1);
    if (rng.chance(0.1)) {
      roll *= 2;
    }
    int damage =
        switch (hazard.element()) {
          case PHYSICAL -> Math.max(1, roll * 100 / (100 + defence.armour()));
          case FIRE -> Math.round(roll * (1 - defence.fire()));
          case FROST -> Math.round(roll * (1 - defence.frost()));
          case POISON -> roll;
        };
    int absorbed = hazard.element() == Element.POISON ? 0 : Math.min(health.shield(), damage);
    int left = health.points() - (damage - absorbed);
    if (left <= 0) {
      deaths.send(new Died(self, hazard.element(), -left));
      return new Health(health.max(), health.max(), health.max() / 4);
    }
    return new Health(left, health.max(), health.shield() - absorbed);
  }

  static Turret aim(
      Turret turret,
      Place place,
      Lookup<Place> places,
      Accumulate<Wear> wear,
      Battlefield field,
      Tick tick,
      Rng rng) {
    Vec2 offset = places.get(turret.target()).point().minus(place.point());
    float error = Maths.wrapAngle((float) Math.atan2(offset.y(), offset.x()) - turret.angle());
    float turn = Math.copySign(Math.min(Math.abs(error), TURN_RATE * tick.dt()), error);
    float angle = Maths.wrapAngle(turret.angle() + turn);
    float reload = turret.reload() - tick.dt();
    Entity target = turret.target();
    if (reload <= 0 && Math.abs(error) < AIM_TOLERANCE) {
      float falloff = 1 - 0.7f * Maths.smoothstep(30, 150, offset.length());
      wear.add(target, new Wear(25 * falloff, 1));
      reload = rng.nextFloat(0.3f, 0.5f);
      if (rng.chance(0.2)) {
        target = field.targets().get(rng.nextInt(field.targets().size()));
      }
    }
    return new Turret(target, angle, reload);
  }

  static Guard think(Guard before, Place post, Intruder intruder, Tick tick, Rng rng) {
    float bearing =
        (float) (tick.number() * tick.seconds() * intruder.speed() / intruder.orbitRadius());
    float range = post.point().distance(Vec2.ofAngle(bearing).times(intruder.orbitRadius()));
    float effort =
        switch (before.stance()) {
          case IDLE -> -0.2f;
          case PATROL -> -0.03f;
          case CHASE, FLEE -> 0.08f;
          case ATTACK -> 0.25f;
        };
    Guard guard =
        new Guard(
            before.stance(),
            before.elapsed() + tick.dt(),
            Math.clamp(before.stamina() - effort * tick.dt(), 0f, 1f));
    return switch (guard.stance()) {
      case IDLE -> guard.elapsed() > 2 && rng.chance(0.02) ? guard.become(Stance.PATROL) : guard;
      case PATROL -> {
        if (range < 25) {
          yield guard.become(Stance.CHASE);
        }
        yield guard.elapsed() > 8 ? guard.become(Stance.IDLE) : guard;
      }
      case CHASE -> {
        if (range < 12) {
          yield guard.become(Stance.ATTACK);
        }
        yield range > 32 ? guard.become(Stance.PATROL) : guard;
      }
      case ATTACK -> {
        if (guard.stamina() < 0.2f) {
          yield guard.become(Stance.FLEE);
        }
        yield range > 15 ? guard.become(Stance.CHASE) : guard;
      }
      case FLEE -> guard.elapsed() > 3 ? guard.become(Stance.IDLE) : guard;
    };
  }

  static void detonate(
      Entity self,
      Grenade grenade,
      Place place,
      Tick tick,
      Rng rng,
      Commands commands,
      EventWriter<Explosion> explosions) {
    if (tick.number() < grenade.detonatesAt()) {
      return;
    }
    explosions.send(new Explosion(place.point(), grenade.radius()));
    commands.destroy(self);
    commands.spawn(
        randomPlace(rng), new Grenade(tick.number() + rng.nextInt(120, 300), grenade.radius()));
  }

  private static Place randomPlace(Rng rng) {
    return new Place(Maths.inSquare(rng, 50));
  }

  private static void casters(World world, int n) {
    Rng rng = world.rng();
    world.spawn(
        n,
        _ -> {
          Spell spell = Maths.pick(rng, Spell.values());
          return new Caster(
              spell,
              rng.nextFloat(spell.cooldown),
              rng.nextFloat(MAX_MANA),
              rng.nextFloat(1, 1.5f));
        });
  }

  private static void victims(World world, int n) {
    Rng rng = world.rng();
    world.spawn(
        n,
        _ -> {
          int max = rng.nextInt(80, 400);
          int least = rng.nextInt(3, 15);
          return new Victim(
              new Health(rng.nextInt(1, max), max, rng.nextInt(20)),
              new Defence(rng.nextInt(150), rng.nextFloat(0.75f), rng.nextFloat(0.75f)),
              new Hazard(Maths.pick(rng, Element.values()), least, 2 * least, rng.nextFloat(1, 8)));
        });
  }

  private static void turrets(World world, int n) {
    Rng rng = world.rng();
    Entities bunkers =
        world.spawn(Math.max(2, n / 8), _ -> new Bunker(randomPlace(rng), new Wear(0, 0)));
    world.setResource(new Battlefield(bunkers));
    world.spawn(
        n,
        _ ->
            new Emplacement(
                randomPlace(rng),
                new Turret(
                    bunkers.get(rng.nextInt(bunkers.size())),
                    rng.nextFloat(-Maths.PI, Maths.PI),
                    rng.nextFloat(0.5f))));
  }

  private static void sentries(World world, int n) {
    Rng rng = world.rng();
    world.setResource(new Intruder(35, 6));
    world.spawn(
        n,
        _ ->
            new Sentry(
                randomPlace(rng),
                new Guard(Maths.pick(rng, Stance.values()), rng.nextFloat(3), rng.nextFloat())));
  }

  private static void grenades(World world, int n) {
    Rng rng = world.rng();
    world.spawn(
        n, _ -> new Thrown(randomPlace(rng), new Grenade(rng.nextInt(240), rng.nextFloat(2, 8))));
  }
}
