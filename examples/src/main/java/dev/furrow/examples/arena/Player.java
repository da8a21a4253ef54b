package dev.furrow.examples.arena;

import dev.furrow.World;
import dev.furrow.examples.arena.Model.Fired;
import dev.furrow.examples.arena.Model.Health;
import dev.furrow.examples.arena.Model.Hit;
import dev.furrow.examples.arena.Model.Position;
import dev.furrow.examples.arena.Model.Quarry;
import dev.furrow.examples.arena.Model.Rules;
import dev.furrow.examples.arena.Model.Script;
import dev.furrow.examples.arena.Model.Velocity;
import dev.furrow.logic.Actor;
import dev.furrow.logic.Inject;
import dev.furrow.logic.Logic;
import java.util.List;

/** The player's logics. Most touch other entities, so the list runs in turn. */
final class Player {
  private Player() {}

  /** Walks as the keys say. The rules are the world's, and the script is this entity's own. */
  static final class Pilot extends Logic {
    @Inject Rules rules;
    @Inject Script script;

    @Override
    protected void run(Actor self) {
      float speed = rules.playerSpeed();
      self.set(
          switch (script.keyAt(self.tick().elapsed())) {
            case 'W' -> new Velocity(0, speed);
            case 'A' -> new Velocity(-speed, 0);
            case 'S' -> new Velocity(0, -speed);
            case 'D' -> new Velocity(speed, 0);
            default -> Velocity.STILL;
          });
    }
  }

  /** Publishes its position, so that no enemy has to look at another entity. */
  static final class Beacon extends Logic {
    @Inject World world;

    @Override
    protected void run(Actor self) {
      world.setResource(new Quarry(self.get(Position.class)));
    }
  }

  /** Keeps the radar up to date. A sweep visits every enemy, so most ticks have none. */
  static final class Lookout extends Logic {
    private static final int TICKS_A_SWEEP = 20;

    @Inject Radar radar;

    @Override
    protected void run(Actor self) {
      if (self.tick().number() % TICKS_A_SWEEP == 0) {
        radar.sweep(self.get(Position.class));
      } else {
        radar.track(self.get(Position.class));
      }
    }
  }

  /** Fires once a tick, at any enemy in range. */
  static final class Gun extends Logic {
    private static final float RANGE = 24;

    @Inject Rules rules;
    @Inject Radar radar;

    @Override
    protected void run(Actor self) {
      Position here = self.get(Position.class);
      List<Actor> targets = radar.within(RANGE, here);
      if (!targets.isEmpty()) {
        Position aim = targets.get(self.rng().nextInt(targets.size())).get(Position.class);
        self.spawn(Cast.bullet(here, here.towards(aim, rules.bulletSpeed())));
        self.send(new Fired());
      }
    }
  }

  /** Stuns all enemies nearby, now and then. */
  static final class Nova extends Logic {
    private static final int TICKS_TO_CHARGE = 120;

    @Inject Rules rules;
    @Inject Radar radar;
    private int charge;

    @Override
    protected void run(Actor self) {
      if (++charge == TICKS_TO_CHARGE) {
        charge = 0;
        Position here = self.get(Position.class);
        self.spawn(Cast.wave(here, rules.novaRadius()));
        radar.within(rules.novaRadius(), here).forEach(enemy -> self.spawn(Cast.stun(enemy, 1)));
      }
    }
  }

  /** An enemy that touches the player dies, and costs the player a point. */
  static final class Collide extends Logic {
    private static final float REACH = 1.2f;

    @Inject Radar radar;

    @Override
    protected void run(Actor self) {
      for (Actor enemy : radar.within(REACH, self.get(Position.class))) {
        enemy.send(new Hit(enemy.get(Health.class).points(), Velocity.STILL));
        self.send(new Hit(1, Velocity.STILL));
      }
    }
  }
}
